package plan

// MaxPairedGroups bounds the table that has a figure for each pair of groups.
const MaxPairedGroups = 16

// PairedGroups returns the names of the first MaxPairedGroups groups, and each player's place among them, or -1.
func (p *Plan) PairedGroups() (names []string, groupOf []int) {
	groupOf = make([]int, len(p.Players))
	for i, player := range p.Players {
		switch {
		case i > 0 && player.Group == p.Players[i-1].Group:
			groupOf[i] = groupOf[i-1]
		case player.Group == "" || len(names) == MaxPairedGroups:
			groupOf[i] = -1
		default:
			groupOf[i] = len(names)
			names = append(names, player.Group)
		}
	}
	return names, groupOf
}
