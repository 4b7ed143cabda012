package transport

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

// share says whose allowance a request uses.
type share struct {
	account string
	// guest says that the account is empty or only claimed. So wrong passwords never use the share of an email's owner.
	guest bool
	// writes gives a caller's writes turns of their own, so that its reads do not wait behind a long import.
	writes bool
}

// lobby is one share for all guests' requests that need no sign-in, or that may still turn out to hold a handle.
// It is apart from the guests' other shares, which a flood of wrong passwords can fill.
var lobby = share{}

func (s share) orLobby() share {
	if s.guest {
		return lobby
	}
	return s
}

// places limits the requests that are held at once. A share gets a place only while it holds fewer than are free.
// So one flood takes half, a second takes half of the rest, and there is room for whoever asks for little.
// Anyone can invent emails, so the guests together count as one share, and divide what it can get by the same rule.
type places struct {
	mu           sync.Mutex
	free         int
	held         map[share]int
	heldByGuests int
}

func newPlaces(count int) *places { return &places{free: count, held: map[share]int{}} }

func (p *places) take(who share) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	room := p.free
	if who.guest {
		room -= p.heldByGuests
	}
	if p.held[who] >= room {
		return false
	}
	p.add(who, 1)
	return true
}

func (p *places) release(who share) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.add(who, -1)
}

func (p *places) add(who share, count int) {
	p.free -= count
	if who.guest {
		p.heldByGuests += count
	}
	p.held[who] += count
	if p.held[who] == 0 {
		delete(p.held, who)
	}
}

func (p *places) full() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.free == 0
}

// turns limits the work that runs at once, for each share and in all. The rest waits in its share's own queue.
type turns struct {
	each   int64
	all    *semaphore.Weighted
	mu     sync.Mutex
	queues map[share]*queue
}

type queue struct {
	running *semaphore.Weighted
	length  int // with those that run
}

func newTurns(each, all int) *turns {
	return &turns{each: int64(each), all: semaphore.NewWeighted(int64(all)), queues: map[share]*queue{}}
}

// run waits for a turn and does the work. If ctx ends first, it leaves the queue and returns false.
func (t *turns) run(ctx context.Context, who share, work func()) bool {
	own := t.resize(who, 1)
	defer t.resize(who, -1)
	if own.running.Acquire(ctx, 1) != nil {
		return false
	}
	defer own.running.Release(1)
	if t.all.Acquire(ctx, 1) != nil {
		return false
	}
	defer t.all.Release(1)
	work()
	return true
}

// resize counts a request into its queue, or out of it.
// A queue is kept only while it is in use, since anyone can invent an email.
func (t *turns) resize(who share, by int) *queue {
	t.mu.Lock()
	defer t.mu.Unlock()
	own := t.queues[who]
	if own == nil {
		own = &queue{running: semaphore.NewWeighted(t.each)}
		t.queues[who] = own
	}
	own.length += by
	if own.length == 0 {
		delete(t.queues, who)
	}
	return own
}
