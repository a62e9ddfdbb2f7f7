package program

import (
	"bytes"
	"encoding/json"
	"testing"
)

func FuzzParseSends(f *testing.F) {
	f.Add([]byte(`[{"to": "server", "text": "é"}, {"to": "p1", "data": "AP8="}, {"to": "p1", "data": ""}]`))
	f.Fuzz(func(t *testing.T, member []byte) {
		sends, _ := ParseSends(member)
		for _, send := range sends {
			arrived := NewMessage("p1", send.Bytes, send.Text)
			echo, _ := json.Marshal([]map[string]any{{"to": send.To, "text": arrived.Text, "data": arrived.Data}})
			again, err := ParseSends(echo)
			if err != nil || again[0].Text != send.Text || !bytes.Equal(again[0].Bytes, send.Bytes) {
				t.Errorf("%+v, sent back as it arrived, is %+v: %v", send, again, err)
			}
		}
	})
}
