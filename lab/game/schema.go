package game

// Schema describes a game's state and input.
type Schema struct {
	// Tables hold the whole state.
	Tables []Table
	// Input has the columns of one player's input.
	Input []Column
	// Width and Height are the size of the world in units. Its centre is 0,0.
	Width, Height float64
}

// Table is a fixed number of rows, each empty or holding one entity.
type Table struct {
	// Name is what messages call its entities, as in avatar[2].
	Name string
	// Rows is the capacity, for each player if the table is Owned.
	Rows int
	// Owned gives player p the rows from p × Rows. Clients predict the rows that they own.
	Owned bool
	// Columns are the values that each row has.
	Columns []Column
	// X and Y name the columns of an entity's position, if it has one.
	X, Y string
	// Radius is the size in units at which an entity with a position is drawn.
	Radius float64
}

// Column is one int32 of each row, or of the input.
type Column struct {
	// Name is what messages, the debugger and a Table's X and Y call it.
	Name string
	// Scale is the stored value of one unit. Zero means 1.
	Scale int32
	// Bits is the size on the wire, from 1 to 32. A value that does not fit is an error.
	Bits int
	// Signed allows values below zero.
	Signed bool
	// Float marks the bits of a float32, which need 32 Bits. Results of a game
	// that computes with floats may differ between processors.
	Float bool
	// Blend makes a state column move evenly between two snapshots. Others
	// keep the earlier snapshot's value until the later is reached.
	Blend bool
	// Once marks an input column as a press that lasts for one input, such as a
	// shot. Others are held. A guessed input repeats what is held and clears the rest.
	Once bool
}
