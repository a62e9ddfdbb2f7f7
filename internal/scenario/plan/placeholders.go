package plan

import (
	"fmt"
	"strconv"
)

// Placeholders returns what argv.Fill puts into the command of one machine: a player, or the Server.
func (p *Plan) Placeholders(machine string) map[string]string {
	values := map[string]string{"player": machine}
	for name, value := range p.Params {
		if number, ok := value.(float64); ok {
			value = strconv.FormatFloat(number, 'f', -1, 64)
		}
		values["param."+name] = fmt.Sprint(value)
	}
	return values
}
