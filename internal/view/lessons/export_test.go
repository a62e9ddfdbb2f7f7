package lessons

// LiveAddresses is for a test beside package web, which imports this one.
func LiveAddresses() (addresses []string) {
	for _, l := range allLessons {
		addresses = append(addresses, liveAddress(l.live))
	}
	return addresses
}
