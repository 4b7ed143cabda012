package api

import (
	"errors"
	"fmt"
	"net/http"

	"qauto-mcp/internal/local/ledger"
	"qauto-mcp/internal/models"
)

func getSharing(r *request) (any, error) { return r.book.Sharing(r.Context()) }

func invite(r *request) (any, error) { return r.book.Invite(r.Context()) }

// removeMember takes the email from the query, because paths are logged.
func removeMember(r *request) (any, error) {
	email := r.URL.Query().Get("email")
	if email == "" {
		return nil, badRequest("%q is required", "email")
	}
	return r.book.Remove(r.Context(), email)
}

// joinGarage counts wrong codes for each account, so that a guesser cannot keep others out.
func (a *API) joinGarage(r *request, body *body) (any, error) {
	code := body.trimmed("inviteCode")
	if body.err != nil {
		return nil, body.err
	}
	window, err := a.limiter.acquire(r.Context(), fmt.Sprint("invite codes of ", r.book.Actor()), true)
	if err != nil {
		return nil, err
	}
	defer window.release(r.reply.Header())
	if seconds := window.retryAfter(a.ledger.Now(), r.reply.Header()); seconds > 0 {
		return nil, tooManyWrongCodes(seconds)
	}
	sharing, err := r.book.Join(r.Context(), code)
	if errors.Is(err, ledger.ErrWrongInvite) {
		window.failures++
	}
	return sharing, err
}

func tooManyWrongCodes(seconds int) error {
	return refuse(http.StatusTooManyRequests, "Too many wrong invite codes: the limit is %d a minute. Try again in %d s",
		models.MaxFailedSignInsPerMinute, seconds)
}

func leaveGarage(r *request) (any, error) { return nil, r.book.Leave(r.Context()) }
