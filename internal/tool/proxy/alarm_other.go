//go:build !linux

package proxy

import "time"

// spin is how long before a packet is due the sender stops sleeping.
const spin = 0

type alarm struct{ timer *time.Timer }

func newAlarm() (*alarm, error) { return &alarm{time.NewTimer(0)}, nil }

// set replaces the alarm's time.
func (a *alarm) set(after time.Duration) { a.timer.Reset(after) }

func (a *alarm) wait() { <-a.timer.C }

func (a *alarm) close() { a.timer.Stop() }
