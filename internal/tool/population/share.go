package population

import "math"

// Share is the players with an acceptable game, and the 95% interval. The three are nil if no player was judged.
type Share struct {
	Players int      `json:"players"`
	OK      *float64 `json:"ok_pct"`
	Low     *float64 `json:"ok_low_pct"`
	High    *float64 `json:"ok_high_pct"`
}

// Above reports whether a share is higher than another beyond sampling error: their intervals do not meet.
func (s Share) Above(other Share) bool { return s.OK != nil && other.OK != nil && *s.Low > *other.High }

// count has sums over matches of the players who were judged and of those who were content.
// They are whole numbers, so the order in which matches end changes nothing.
type count struct {
	Matches, Judged, Content               int
	JudgedSquares, ContentSquares, Product int
}

func (c *count) add(judged, content int) {
	if judged == 0 {
		return
	}
	c.Matches++
	c.Judged += judged
	c.Content += content
	c.JudgedSquares += judged * judged
	c.ContentSquares += content * content
	c.Product += judged * content
}

// share takes the match as the sample, since its players suffer together. The interval is that of a ratio, after
// adding two matches in which all are content and two in which none is. As in Agresti and Coull's, those keep it honest near 0 and 100%.
func (c count) share() Share {
	if c.Judged == 0 {
		return Share{}
	}
	const z = 1.96
	size := float64(c.Judged) / float64(c.Matches)
	n, judged := float64(c.Matches+4), float64(c.Judged)+float64(4*size)
	middle := (float64(c.Content) + float64(2*size)) / judged
	played := float64(c.ContentSquares) - float64(2*middle*float64(c.Product)) + float64(middle*middle*float64(c.JudgedSquares))
	added := float64(2 * size * size * (float64(middle*middle) + float64((1-middle)*(1-middle))))
	margin := float64(z * (math.Sqrt((played+added)*n/(n-1)) / judged))
	ok := float64(c.Content) / float64(c.Judged)
	return Share{c.Judged, new(percent(ok)), new(percent(max(0, min(ok, middle-margin)))), new(percent(min(1, max(ok, middle+margin))))}
}

// impossible reports whether no matches could have given a count that was read back.
func (c count) impossible() bool {
	return c.Content < 0 || c.Content > c.Judged || c.Judged != 0 && (c.Matches < 1 || c.Matches > c.Judged || math.IsNaN(*c.share().Low))
}

// within reports whether both ends of the interval are so many points from the share, or there is nothing to estimate.
func (s Share) within(points float64) bool {
	return s.OK == nil || max(*s.OK-*s.Low, *s.High-*s.OK) <= points
}

func percent(share float64) float64 { return math.Round(share*1e4) / 100 }
