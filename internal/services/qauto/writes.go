package qauto

import (
	"context"
	"net/http"
	"time"

	"qauto-mcp/internal/models"
)

const (
	// QAuto may still be working on a write whose reply was lost, so it is read back more than once.
	readBacks             = 3
	pauseBetweenReadBacks = 300 * time.Millisecond
	// longestBulkWait is the longest rate limit that a Bulk client waits for.
	longestBulkWait = 5 * time.Second
)

// readBack finds out whether a write was stored.
type readBack[T any] func(context.Context) (record T, stored bool, err error)

// write sends a request that changes a record. It is sent again only after a 429, which stores nothing.
func write[T any](ctx context.Context, c *Client, req request, check readBack[T]) (T, error) {
	for try := 1; ; try++ {
		record, err := writeOnce(ctx, c, req, check)
		if !c.bulk || !models.HasCode(err, models.RateLimited) || try == maxTries ||
			models.AsError(err).RetryAfter > longestBulkWait {
			return record, err
		}
		if err := sleep(ctx, models.AsError(err).RetryAfter); err != nil {
			return record, err
		}
	}
}

// writeOnce never sends a write again when its reply is lost. It reads back to learn what happened.
func writeOnce[T any](ctx context.Context, c *Client, req request, check readBack[T]) (T, error) {
	var none T
	if ctx.Err() != nil {
		return none, models.ErrCancelled
	}
	// A write that has started is finished. If it were cancelled, it could still be stored after a retry had found
	// nothing.
	sending := ctx
	ctx = context.WithoutCancel(ctx)
	if !req.cancellable {
		sending = ctx
	}
	record, err := fetch[T](sending, c, req)
	if !models.HasCode(err, models.OutcomeUnknown) {
		return record, err
	}
	lost := *models.AsError(err)
	lost.ReplyLost = true
	for try := 1; ; try++ {
		record, stored, err := check(ctx)
		switch {
		case err == nil && stored:
			_, _ = c.findChange(ctx) // if this fails, the reply only lacks the change's id
			return record, nil
		case err != nil || try == readBacks && lost.StillRunning:
			return none, models.Explain(&lost, "The change may or may not have been stored: look before you repeat it.")
		case try == readBacks:
			lost.Code = models.Unavailable
			return none, models.Explain(&lost, "A check showed that this write was not stored.")
		}
		time.Sleep(pauseBetweenReadBacks)
	}
}

// repeatable sends a write that does no harm if it arrives twice. So after a lost reply it is sent again, and nothing
// is read back.
func repeatable[T any](ctx context.Context, c *Client, req request) (T, error) {
	return write(ctx, c, req, func(ctx context.Context) (record T, stored bool, err error) {
		record, err = fetch[T](ctx, c, req)
		if models.HasCode(err, models.OutcomeUnknown) {
			time.Sleep(pauseBetweenReadBacks)
			record, err = fetch[T](ctx, c, req)
		}
		if req.method == http.MethodDelete && models.HasCode(err, models.NotFound) { // an earlier one did arrive
			err = nil
		}
		return record, err == nil, err
	})
}

// remove deletes the record at path. If the reply is lost, it is gone when reading checkPath fails with the code gone.
func (c *Client) remove(ctx context.Context, path, checkPath string, gone models.Code) error {
	_, err := write(ctx, c, deletion(path), func(ctx context.Context) (any, bool, error) {
		_, err := fetch[any](ctx, c, get(checkPath))
		if models.HasCode(err, gone) {
			return nil, true, nil
		}
		return nil, false, err
	})
	return err
}

func sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return models.ErrCancelled
	}
}
