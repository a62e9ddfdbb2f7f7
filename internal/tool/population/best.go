package population

import (
	"cmp"
	"maps"
	"slices"
)

// Candidate is a variant with the values of the varied keys at its point.
type Candidate struct {
	Variant
	Set map[string]string
	// Matches is how many were played with no ping limit.
	Matches int
}

// Choice is the candidate with the highest share, and how the others compare with it.
type Choice struct {
	Best Candidate
	// Rivals are the candidates whose intervals reach the best one's, so that sampling error could put them first.
	Rivals []Candidate
	// Judged counts the candidates that have a share, the best included.
	Judged int
	// Limited are the other candidates that have a ping limit worth setting, with the one that then serves most first.
	Limited []Candidate
	// Overtaken says that the first of Limited serves more than Best does, even with a limit of its own.
	Overtaken bool
}

// Choose finds the highest share, or the first of several equal ones. It reports false if no player was judged.
func (r *Results) Choose() (choice Choice, found bool) {
	var judged []Candidate
	for _, point := range r.Points {
		for _, v := range point.Variants {
			if v.OK != nil {
				judged = append(judged, Candidate{v, point.Set, point.Matches})
			}
		}
	}
	if judged == nil {
		return Choice{}, false
	}
	choice = Choice{Best: judged[0], Judged: len(judged)}
	for _, c := range judged {
		if *c.OK > *choice.Best.OK {
			choice.Best = c
		}
	}
	for _, c := range judged {
		if c.Name == choice.Best.Name && maps.Equal(c.Set, choice.Best.Set) {
			continue
		}
		if !choice.Best.Above(c.Share) {
			choice.Rivals = append(choice.Rivals, c)
		}
		if _, found := c.LimitWorthSetting(); found {
			choice.Limited = append(choice.Limited, c)
		}
	}
	slices.SortStableFunc(choice.Limited, func(a, b Candidate) int { return cmp.Compare(*b.MostServed().OK, *a.MostServed().OK) })
	choice.Overtaken = len(choice.Limited) > 0 && *choice.Limited[0].MostServed().OK > *choice.Best.MostServed().OK
	return choice, true
}
