package wire

import (
	"slices"
	"testing"
)

func TestAControlMessageTakesTwelveBytesAndComesBack(t *testing.T) {
	codec := NewCodec(testWorld(t))
	for _, verb := range []Verb{Dial, Welcome, Goodbye} {
		sent := Control{Verb: verb, Session: 3, Input: 1<<28 - 1, Snapshot: 77}
		message := slices.Clone(codec.EncodeControl(sent))
		if got, err := codec.DecodeControl(message); len(message) != 12 || got != sent || err != nil {
			t.Errorf("%+v took %d bytes and came back as %+v, %v", sent, len(message), got, err)
		}
		if _, err := codec.DecodeControl(message[:10]); err == nil {
			t.Errorf("%+v was read from ten bytes", sent)
		}
	}
}

func FuzzDecodeControl(f *testing.F) {
	codec := NewCodec(testWorld(f))
	f.Add(slices.Clone(codec.EncodeControl(Control{Verb: Welcome, Session: 1})))
	f.Fuzz(func(t *testing.T, message []byte) {
		if _, err := codec.DecodeControl(message); err == nil && !IsControl(message) {
			t.Errorf("%x was read as a control message", message)
		}
	})
}
