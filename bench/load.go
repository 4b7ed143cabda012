package main

import (
	"context"
	"net"
	"net/http"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

const httpClients = 32

// stdioWork measures something on a running server.
type stdioWork func(*process, *client) (sample, error)

// onStdio starts a server, and measures it once it has listed its tools.
func (l lab) onStdio(ctx context.Context, s server, measure stdioWork) (_ sample, err error) {
	p, err := l.start(ctx, s)
	if err != nil {
		return nil, err
	}
	defer p.end(&err)
	host, err := connectStdio(p)
	if err != nil {
		return nil, err
	}
	return measure(p, host)
}

// measureStart times spawn to the reply to tools/list, and reads the memory of the server that then waits.
func (l lab) measureStart(ctx context.Context, s server) (sample, error) {
	start := time.Now()
	return l.onStdio(ctx, s, func(p *process, _ *client) (sample, error) {
		took := time.Since(start)
		used, err := p.usage()
		return sample{wallTime: milliseconds(took), cpuSpent: milliseconds(used.cpu), idleMemory: used.residentMiB}, err
	})
}

func (l lab) measureStdio(ctx context.Context, s server, duration time.Duration) (sample, error) {
	return l.onStdio(ctx, s, func(p *process, host *client) (sample, error) {
		return measureCalls(p, []*client{host}, duration)
	})
}

// startHTTP starts a server on a free port, and returns once it listens.
func (l lab) startHTTP(ctx context.Context, s server) (p *process, address string, err error) {
	if address, err = freeAddress(); err != nil {
		return nil, "", err
	}
	if p, err = l.start(ctx, s, s.listen(address)...); err != nil {
		return nil, "", err
	}
	if err = awaitListener(ctx, address); err != nil {
		p.end(&err)
		return nil, "", err
	}
	return p, address, nil
}

func (l lab) measureHTTP(ctx context.Context, s server, protocol string, duration time.Duration) (_ sample, err error) {
	p, address, err := l.startHTTP(ctx, s)
	if err != nil {
		return nil, err
	}
	defer p.end(&err)
	transport := &http.Transport{MaxIdleConnsPerHost: httpClients}
	defer transport.CloseIdleConnections()
	clients := make([]*client, httpClients)
	for i := range clients {
		clients[i] = newHTTPClient(transport, address, protocol, i)
	}
	return measureCalls(p, clients, duration)
}

func measureCalls(p *process, clients []*client, duration time.Duration) (sample, error) {
	warmUp := duration / 4
	if _, err := keepCalling(clients, warmUp); err != nil {
		return nil, err
	}
	var latencies []float64
	spent, err := p.costOf(func() (err error) {
		latencies, err = keepCalling(clients, duration)
		return err
	})
	if err != nil {
		return nil, err
	}
	calls := float64(len(latencies))
	return sample{
		cpuPerCall: float64(spent.cpu.Microseconds()) / calls, callRate: calls / spent.wall.Seconds(),
		p50: quantile(latencies, 0.5), p99: quantile(latencies, 0.99), peakMemory: spent.peakMiB,
	}, nil
}

// keepCalling has each client call at least once, and again as soon as it has a reply.
// It returns every call's milliseconds.
func keepCalling(clients []*client, duration time.Duration) ([]float64, error) {
	end := time.Now().Add(duration)
	latencies := make([][]float64, len(clients))
	var group errgroup.Group
	for i, c := range clients {
		group.Go(func() error {
			for len(latencies[i]) == 0 || time.Now().Before(end) {
				start := time.Now()
				if err := c.getCars(); err != nil {
					return err
				}
				latencies[i] = append(latencies[i], milliseconds(time.Since(start)))
			}
			return nil
		})
	}
	err := group.Wait()
	return slices.Concat(latencies...), err
}

func freeAddress() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

func awaitListener(ctx context.Context, address string) error {
	const timeout, pause = 30 * time.Second, 10 * time.Millisecond
	for end := time.Now().Add(timeout); ; time.Sleep(pause) {
		conn, err := net.Dial("tcp", address)
		if err == nil {
			return conn.Close()
		}
		if ctx.Err() != nil || time.Now().After(end) {
			return err
		}
	}
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
