package web

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"
)

// serveUntil answers on a listener until the context ends. Patience is how long a connection may be silent.
func serveUntil(ctx context.Context, listener net.Listener, handler http.Handler, patience time.Duration) error {
	server := &http.Server{
		Handler: handler, BaseContext: func(net.Listener) context.Context { return ctx },
		MaxHeaderBytes: maxHeaderBytes, ReadTimeout: patience, IdleTimeout: patience,
	}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// guard sets the headers of every answer. It returns why a request must be refused, or "".
func guard(w http.ResponseWriter, r *http.Request) (refusal string) {
	w.Header().Set("Content-Security-Policy", labPolicy)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-cache")
	switch from := r.Header.Get("Origin"); {
	case !namesThisMachine(r):
		return "netlab answers only to localhost and to the IP address at which it listens."
	case from != "" && from != "http://"+r.Host:
		return "netlab answers only to its own pages."
	}
	return ""
}

// namesThisMachine accepts only this machine's own host names, since any other site could point its name here. The port is free, so that tunnels work.
func namesThisMachine(r *http.Request) bool {
	host := (&url.URL{Host: r.Host}).Hostname()
	ip, err := netip.ParseAddr(host)
	if err != nil {
		return strings.EqualFold(host, "localhost")
	}
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return ip.IsLoopback() || ok && local.IP.Equal(ip.AsSlice())
}
