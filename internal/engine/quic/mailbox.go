package quic

import "sync"

// mailbox passes byte slices from quic-go's goroutines to the match.
type mailbox struct {
	mu    sync.Mutex
	items [][]byte
}

func (m *mailbox) put(item []byte) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.items = append(m.items, item)
}

// take returns all that was put since it was last called.
func (m *mailbox) take() [][]byte {
	m.mu.Lock()
	defer m.mu.Unlock()
	items := m.items
	m.items = nil
	return items
}
