package proxy

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
)

// ParseAddress reads HOST:PORT, and looks up a host's name. A bare port or :PORT is on loopback.
func ParseAddress(text string) (netip.AddrPort, error) {
	host, port, err := splitAddress(text)
	if err != nil {
		return netip.AddrPort{}, err
	}
	ip, err := net.ResolveIPAddr("ip", host)
	if err != nil {
		return netip.AddrPort{}, fmt.Errorf("cannot find the host %q: %w", host, err)
	}
	addr, _ := netip.AddrFromSlice(ip.IP)
	return netip.AddrPortFrom(addr.Unmap().WithZone(ip.Zone), port), nil
}

func splitAddress(text string) (host string, port uint16, err error) {
	whole := text
	if !strings.Contains(text, ":") {
		whole = ":" + text
	}
	host, digits, splitErr := net.SplitHostPort(whole)
	number, err := strconv.ParseUint(digits, 10, 16)
	if splitErr != nil || err != nil {
		return "", 0, fmt.Errorf("%q is not an address with a port up to 65535; write one such as 7777, 127.0.0.1:7777 or [::1]:7777", text)
	}
	return cmp.Or(host, "127.0.0.1"), uint16(number), nil
}

// checkEnds refuses a server that is not one machine, or is the proxy.
func checkEnds(listen, to netip.AddrPort) error {
	switch ip := to.Addr(); {
	case to.Port() == 0:
		return errors.New("--to has port 0; give the port on which the server listens")
	case ip.IsUnspecified() || !ip.IsLoopback() && !ip.IsGlobalUnicast() && !ip.IsLinkLocalUnicast():
		return fmt.Errorf("--to %s is not one machine; give the server's own address, or only its port if it runs here", to)
	case listen == to || listen.Port() == to.Port() && listen.Addr().IsUnspecified() && isThisMachine(ip):
		return fmt.Errorf("--to %s is where the proxy listens, so packets would go round for ever; give --listen another port", to)
	}
	return nil
}

func isThisMachine(ip netip.Addr) bool {
	own, _ := net.InterfaceAddrs()
	return ip.IsLoopback() || slices.ContainsFunc(own, func(a net.Addr) bool {
		network, ok := a.(*net.IPNet)
		return ok && network.IP.Equal(ip.AsSlice())
	})
}

func networkOf(protocol string, addr netip.AddrPort) string {
	if addr.Addr().Is4() {
		return protocol + "4" // or 0.0.0.0 would open IPv6 too
	}
	return protocol
}

func cannotListen(addr netip.AddrPort, err error) error {
	return fmt.Errorf("cannot listen on %s: %w; give --listen a free port of this machine", addr, cmp.Or(errors.Unwrap(err), err))
}

func listenOn(addr netip.AddrPort) (*net.UDPConn, error) {
	conn, err := net.ListenUDP(networkOf("udp", addr), net.UDPAddrFromAddrPort(addr))
	if err != nil {
		return nil, cannotListen(addr, err)
	}
	return conn, nil
}

// dial returns a socket that sends to the server and hears nobody else.
func dial(server netip.AddrPort) (*net.UDPConn, error) {
	conn, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(server))
	if err == nil && conn.LocalAddr().String() == conn.RemoteAddr().String() {
		// The server is down and the system gave us its port. Take another, so that the server can restart.
		defer conn.Close()
		return dial(server)
	}
	return conn, err
}
