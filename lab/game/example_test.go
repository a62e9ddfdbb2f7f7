package game_test

import (
	"fmt"

	"github.com/netlab/netlab/lab/game"
)

func ExampleState() {
	const ships, hull = 0, 0
	schema := game.Schema{Tables: []game.Table{
		ships: {Name: "ship", Rows: 2, Owned: true, Columns: []game.Column{hull: {Name: "hull", Bits: 7}}},
	}}
	world := game.NewState(schema, 3)

	// Each player owns two rows, so row 2 is the second player's first ship.
	world.Spawn(ships, 2)[hull] = 100
	world.Row(ships, 2)[hull] -= 30

	fmt.Println(world.Rows(ships), "rows")
	for row := range world.Rows(ships) {
		if world.Alive(ships, row) {
			fmt.Println("row", row, "has hull", world.Row(ships, row)[hull])
		}
	}
	// Output:
	// 6 rows
	// row 2 has hull 70
}

// Machines that key a source alike draw alike, with nothing sent between them.
func ExampleNewRand() {
	const seed, tick = 1, 500
	client, server := game.NewRand(seed, tick), game.NewRand(seed, tick)
	fmt.Println(client.Int(1, 1000) == server.Int(1, 1000))
	// Output: true
}
