package qauto

import (
	"cmp"
	"net/http"
	"sync"

	"qauto-mcp/internal/models"
)

// revision is what a Checked client knows of its account.
type revision struct {
	mu sync.Mutex
	// number is that of the first read, and later of the client's own latest write.
	number  string
	written bool
}

// Checked returns a client for one use case. With Has.Revisions, its writes fail if anyone else
// has changed the account since its first read.
func (c *Client) Checked() *Client {
	checked := *c
	checked.revision = &revision{}
	return &checked
}

// Unchecked undoes Checked, for writes that depend on nothing that was read.
func (c *Client) Unchecked() *Client {
	unchecked := *c
	unchecked.revision = nil
	return &unchecked
}

// HasWritten reports whether a write of a Checked client was stored.
func (c *Client) HasWritten() bool {
	c.revision.mu.Lock()
	defer c.revision.mu.Unlock()
	return c.revision.written
}

// IsConflict reports whether a Checked client's write failed because someone else was quicker. It stored nothing.
func IsConflict(err error) bool {
	return models.AsError(err).StatusCode == http.StatusPreconditionFailed
}

// header returns the value of models.RevisionHeader for the next request.
func (r *revision) header() string {
	if r == nil {
		return ""
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return cmp.Or(r.number, models.LatestRevision)
}

// update takes the revision from a good reply.
func (r *revision) update(req request, res response) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !req.harmless || r.number == "" {
		r.number = res.header.Get(models.RevisionHeader)
	}
	r.written = r.written || !req.harmless
}
