package proxy

import (
	"net"
	"net/netip"
	"strconv"
	"strings"
	"testing"
)

func TestAnAddressWithoutAHostIsOnLoopback(t *testing.T) {
	for text, want := range map[string]string{
		"7777": "127.0.0.1:7777", ":7777": "127.0.0.1:7777", "0.0.0.0:1": "0.0.0.0:1", "[::1]:65535": "[::1]:65535", "[::ffff:127.0.0.1]:9": "127.0.0.1:9",
	} {
		got, err := ParseAddress(text)
		equal(t, text, err, nil)
		equal(t, text, got.String(), want)
	}
	for _, text := range []string{"", "localhost", "127.0.0.1", "65536", "-1", "::1", "udp://127.0.0.1:1", "127.0.0.1:"} {
		if _, err := ParseAddress(text); err == nil || !strings.Contains(err.Error(), "such as 7777") {
			t.Errorf("%q: %v", text, err)
		}
	}
}

// No socket is opened here.
func TestAServerMustBeOneMachineAndNotTheProxy(t *testing.T) {
	for _, c := range [][3]string{
		{"127.0.0.1:1", "127.0.0.1:2", ""},
		{"127.0.0.1:1", "[::1]:1", ""},
		{"127.0.0.1:1", "127.0.0.1:1", "round for ever"},
		{"0.0.0.0:1", "127.0.0.2:1", "round for ever"},
		{"[::]:1", "127.0.0.1:1", "round for ever"},
		{"127.0.0.1:1", "127.0.0.1:0", "port 0"},
		{"127.0.0.1:1", "0.0.0.0:1", "not one machine"},
		{"127.0.0.1:1", "[ff01::1]:2", "not one machine"},
	} {
		err := checkEnds(netip.MustParseAddrPort(c[0]), netip.MustParseAddrPort(c[1]))
		if (err == nil) != (c[2] == "") || err != nil && !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q: %v", c, err)
		}
	}
}

func FuzzSplitAddress(f *testing.F) {
	for _, text := range []string{"7777", ":1", "[fe80::1%lo]:2", "a:b:c"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		host, port, err := splitAddress(text)
		if err != nil {
			return
		}
		again, againPort, err := splitAddress(net.JoinHostPort(host, strconv.Itoa(int(port))))
		if host == "" || again != host || againPort != port || err != nil {
			t.Errorf("%q is %q and %d, and then %q and %d: %v", text, host, port, again, againPort, err)
		}
	})
}
