package session

import (
	"context"
	"sync"

	"qauto-mcp/internal/models"
)

// accountLocks has a lock for each account that is being written to, and none for the rest.
// It maps an account to a channel that is closed when its lock is released.
type accountLocks struct{ held sync.Map }

func (l *accountLocks) lock(ctx context.Context, account string) (unlock func(), err error) {
	account = models.FoldEmail(account)
	for mine := make(chan struct{}); ; {
		released, taken := l.held.LoadOrStore(account, mine)
		if !taken {
			return func() { l.held.Delete(account); close(mine) }, nil
		}
		select {
		case <-released.(chan struct{}):
		case <-ctx.Done():
			return nil, models.ErrCancelled
		}
	}
}
