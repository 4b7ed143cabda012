package ledger

import (
	"context"
	"runtime"
	"testing"

	"golang.org/x/crypto/bcrypt"
	"golang.org/x/sync/semaphore"

	"qauto-mcp/internal/models"
)

// passwordHasher uses at most half of the processors, so that many sign-ins at once
// do not slow down callers who are signed in.
type passwordHasher struct {
	cost  int
	slots *semaphore.Weighted
}

func newPasswordHasher() passwordHasher {
	cost := bcrypt.DefaultCost
	if testing.Testing() { // true only in a binary that go test built
		cost = bcrypt.MinCost
	}
	return passwordHasher{cost, semaphore.NewWeighted(int64(max(1, runtime.GOMAXPROCS(0)/2)))}
}

func (p passwordHasher) hash(ctx context.Context, password string) (string, error) {
	if err := p.slots.Acquire(ctx, 1); err != nil {
		return "", err
	}
	defer p.slots.Release(1)
	hash, err := bcrypt.GenerateFromPassword([]byte(password), p.cost)
	return string(hash), err
}

// matches reports whether password has this hash. Nothing matches the empty hash of the built-in owner.
func (p passwordHasher) matches(ctx context.Context, hash, password string) (bool, error) {
	// No account has a weak password, and bcrypt would accept "x\x00x" as the password "x".
	if hash == "" || !models.NewPassword(password).Strong() {
		return false, nil
	}
	if err := p.slots.Acquire(ctx, 1); err != nil {
		return false, err
	}
	defer p.slots.Release(1)
	return bcrypt.CompareHashAndPassword([]byte(hash), []byte(password)) == nil, nil
}
