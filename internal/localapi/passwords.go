package localapi

import (
	"context"
	"runtime"
	"testing"

	"golang.org/x/crypto/bcrypt"
	"golang.org/x/sync/semaphore"

	"qauto-mcp/internal/models"
)

// passwords hashes on at most half of the processors, so that a flood of sign-ins
// leaves the others to callers who are signed in.
type passwords struct {
	cost  int
	slots *semaphore.Weighted
}

func newPasswords() passwords {
	cost := bcrypt.DefaultCost
	if testing.Testing() { // true only in a binary that go test built
		cost = bcrypt.MinCost
	}
	return passwords{cost, semaphore.NewWeighted(int64(max(1, runtime.GOMAXPROCS(0)/2)))}
}

func (p passwords) hash(ctx context.Context, password string) (string, error) {
	if err := p.slots.Acquire(ctx, 1); err != nil {
		return "", err
	}
	defer p.slots.Release(1)
	hash, err := bcrypt.GenerateFromPassword([]byte(password), p.cost)
	return string(hash), err
}

// matches reports whether password has this hash. Nothing matches the empty hash of the built-in owner.
func (p passwords) matches(ctx context.Context, hash, password string) (bool, error) {
	// No account has a weak password, and bcrypt would take "x\x00x" for "x".
	if hash == "" || !models.NewPassword(password).Strong() {
		return false, nil
	}
	if err := p.slots.Acquire(ctx, 1); err != nil {
		return false, err
	}
	defer p.slots.Release(1)
	return bcrypt.CompareHashAndPassword([]byte(hash), []byte(password)) == nil, nil
}
