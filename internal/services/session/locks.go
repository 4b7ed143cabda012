package session

import (
	"context"
	"strings"
	"sync"

	"qauto-mcp/internal/models"
)

// accountLocks has a lock for each account that is being written to, and none for the rest.
type accountLocks struct {
	mu sync.Mutex
	// held maps an account to a channel that is closed when its lock is released.
	held map[string]chan struct{}
}

func (l *accountLocks) lock(ctx context.Context, account string) (unlock func(), err error) {
	account = strings.ToLower(account)
	for {
		released, mine := l.tryLock(account)
		if mine {
			return func() {
				l.mu.Lock()
				defer l.mu.Unlock()
				delete(l.held, account)
				close(released)
			}, nil
		}
		select {
		case <-released:
		case <-ctx.Done():
			return nil, models.ErrCancelled
		}
	}
}

func (l *accountLocks) tryLock(account string) (released chan struct{}, mine bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if released, taken := l.held[account]; taken {
		return released, false
	}
	if l.held == nil {
		l.held = map[string]chan struct{}{}
	}
	l.held[account] = make(chan struct{})
	return l.held[account], true
}
