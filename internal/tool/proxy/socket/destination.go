package socket

import (
	"net/netip"

	"golang.org/x/net/ipv4"
	"golang.org/x/net/ipv6"
)

// AskForDestinations makes Datagram.To work, where the system can tell. Windows does not.
func (s *Socket) AskForDestinations() {
	if s.Addr().Addr().Is4() {
		_ = ipv4.NewPacketConn(s.UDPConn).SetControlMessage(ipv4.FlagDst, true)
	} else {
		_ = ipv6.NewPacketConn(s.UDPConn).SetControlMessage(ipv6.FlagDst, true)
	}
}

// To returns the address to which the datagram was sent, or the zero Addr if the system did not say.
func (d Datagram) To() netip.Addr {
	var to []byte
	if d.From.Addr().Is4() {
		var message ipv4.ControlMessage
		_ = message.Parse(d.control)
		to = message.Dst
	} else {
		var message ipv6.ControlMessage
		_ = message.Parse(d.control)
		to = message.Dst
	}
	addr, _ := netip.AddrFromSlice(to)
	return addr.Unmap()
}

// From returns the control message that sends a datagram from one of this machine's addresses.
func From(source netip.Addr) []byte {
	if source.Is4() {
		return (&ipv4.ControlMessage{Src: source.AsSlice()}).Marshal()
	}
	return (&ipv6.ControlMessage{Src: source.AsSlice()}).Marshal()
}
