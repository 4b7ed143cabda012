package garage

import (
	"context"
	"time"

	"qauto-mcp/internal/models"
)

const (
	// QAuto may still be working on a write whose reply was lost, so it is looked for more than once.
	looks             = 3
	pauseBetweenLooks = 300 * time.Millisecond
)

// writeOnce sends a write one time. If the reply is lost, it asks readBack whether the write was stored.
func writeOnce[T any](
	ctx context.Context,
	write func(context.Context) (T, error),
	readBack func(context.Context) (record T, stored bool, err error),
) (T, error) {
	var none T
	if ctx.Err() != nil {
		return none, errCancelled
	}
	// A write that has started is seen through. Abandoned, it could land after a retry had found nothing.
	ctx = context.WithoutCancel(ctx)

	record, err := write(ctx)
	if !models.HasCode(err, models.OutcomeUnknown) {
		return record, err
	}
	lost := *models.AsError(err)
	for look := 1; ; look++ {
		record, stored, err := readBack(ctx)
		switch {
		case err == nil && stored:
			return record, nil
		case err != nil || look == looks && lost.StillRunning:
			return none, models.Explain(&lost, "The change may or may not have been stored: look before you repeat it.")
		case look == looks:
			lost.Code = models.Unavailable
			return none, models.Explain(&lost, "A check showed that this write was not stored.")
		}
		time.Sleep(pauseBetweenLooks)
	}
}

// deleteOnce is writeOnce for a deletion: it was stored if reading the record fails with the code gone.
func deleteOnce(ctx context.Context, remove, read func(context.Context) error, gone models.Code) error {
	_, err := writeOnce(ctx,
		func(ctx context.Context) (struct{}, error) { return struct{}{}, remove(ctx) },
		func(ctx context.Context) (struct{}, bool, error) {
			err := read(ctx)
			if models.HasCode(err, gone) {
				return struct{}{}, true, nil
			}
			return struct{}{}, false, err
		})
	return err
}
