// Package slots lets several runs share one limit on the matches in play, so
// that a core which one run leaves idle goes to another.
package slots

import "context"

type key struct{}

// Share returns a context under which at most n slots are taken at once.
func Share(ctx context.Context, n int) context.Context {
	return context.WithValue(ctx, key{}, make(chan struct{}, n))
}

// Take waits for a slot, if ctx shares any. Holders release theirs when ctx ends, so the wait ends too.
func Take(ctx context.Context) (release func()) {
	taken, ok := ctx.Value(key{}).(chan struct{})
	if !ok {
		return func() {}
	}
	taken <- struct{}{}
	return func() { <-taken }
}
