package words

// These say why a program has no figure, and what a reader must know of the figures that it has.
const (
	OnlyPositions = "netlab sees only the positions that a program prints, and not its insides"
	NotPrinted    = "the lines that it printed do not show that"
	NoPackets     = "logs say nothing of packets"
	OwnUnits      = "A program's errors and jumps are in its own units, which need not be another variant's."
)
