//go:build linux

package main

func liveLab() (rows []row) {
	const frameMillis = 1000.0 / 60
	u := run("go test -run=^$ -bench=Frame -benchtime=3600x -cpu=1 ./internal/view/web")
	for _, size := range []string{"4-players", "16-players", "rts"} {
		p99 := u.number(`Frame/` + size + `\s.*\s(\S+) p99-ms`)
		rows = append(rows, row{"live lab, five netcodes, " + size + ": p99 of a frame, against 60 a second", "ms", p99, frameMillis, atMost(1)})
	}
	return rows
}
