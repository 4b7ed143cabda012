package qauto

import (
	"context"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"qauto-mcp/internal/models"
)

const (
	// pagesAtOnce is how many pages of one list hosted QAuto is asked for at a time.
	pagesAtOnce = 4
	// recordsPerPage of the longest records fit into models.MaxReplyBytes, even if JSON escapes every character.
	recordsPerPage = 1000
)

// allPages reads a whole list, whatever its page size and order. The query ends in ? or &.
// A write from elsewhere shifts the pages, so a list that does not add up is read again.
func allPages[T any](ctx context.Context, c *Client, query string, idOf func(T) models.ID) ([]T, error) {
	// A backend without Has.LongPages might refuse a parameter that it does not know.
	if c.Has.LongPages {
		query += "limit=" + strconv.Itoa(recordsPerPage) + "&"
	}
	for range maxTries {
		items, whole, err := readPages(ctx, c, query, idOf)
		if err != nil || whole {
			return items, err
		}
	}
	return nil, models.Errorf(models.Unavailable,
		"%s gave pages that do not add up to the whole list, perhaps because it is being changed. Try again.", c.name())
}

func readPages[T any](
	ctx context.Context, c *Client, query string, idOf func(T) models.ID,
) (items []T, whole bool, err error) {
	items = []T{}
	seen := map[models.ID]bool{}
	var firstTotal, lastTotal *int
	pages := pager[T]{client: c, query: query, oneByOne: c.Has.LongPages}
	for page := 1; ; page++ {
		reply, err := pages.read(ctx, page, lastTotal, len(items))
		if err != nil {
			return nil, false, err
		}
		before := len(items)
		for _, item := range *reply.Data {
			if id := idOf(item); !seen[id] {
				seen[id] = true
				items = append(items, item)
			}
		}
		if page == 1 {
			firstTotal, lastTotal = reply.TotalItems, reply.TotalItems
		}
		exhausted := len(items) == before
		switch total := reply.TotalItems; {
		case total == nil || firstTotal == nil:
			if exhausted {
				return items, true, nil
			}
		case *total < *lastTotal: // a deletion moved an unread item onto a page that was read
			return nil, false, nil
		case len(*reply.Data) == 0: // additions only move items on, so all that were there at the start have been read
			return items, len(items) >= *firstTotal, nil
		case len(items) >= *total || exhausted:
			return items, len(items) >= *total, nil
		default:
			lastTotal = total
		}
	}
}

// pager gives the pages of a list in order. It asks for several at once until something goes wrong.
type pager[T any] struct {
	client   *Client
	query    string
	oneByOne bool
	pageSize int // the longest so far
	ahead    []envelope[[]T]
}

// read returns the next page of a list that had this total when last seen, and of which some items are known.
func (p *pager[T]) read(ctx context.Context, page int, total *int, known int) (reply envelope[[]T], err error) {
	if len(p.ahead) == 0 && !p.oneByOne && total != nil && p.pageSize > 0 && *total-known > p.pageSize {
		count := min(pagesAtOnce, (*total-known-1)/p.pageSize+1)
		if p.ahead, err = p.readTogether(ctx, page, count, *total); err != nil {
			return reply, err
		}
		p.oneByOne = len(p.ahead) < count
	}
	if len(p.ahead) > 0 {
		reply, p.ahead = p.ahead[0], p.ahead[1:]
	} else if reply, err = call[[]T](ctx, p.client, p.request(page)); err != nil {
		return reply, err
	}
	p.pageSize = max(p.pageSize, len(*reply.Data))
	return reply, nil
}

// readTogether returns pages up to the first that failed or has another total. They are answered in any order,
// so they fit together only if no write came between them. None is retried here, so that a 429 pauses them all.
func (p *pager[T]) readTogether(ctx context.Context, first, count, total int) ([]envelope[[]T], error) {
	replies, waits := make([]envelope[[]T], count), make([]time.Duration, count)
	group, groupCtx := errgroup.WithContext(ctx)
	for i := range count {
		group.Go(func() error {
			req := p.request(first + i)
			req.once = true
			reply, err := call[[]T](groupCtx, p.client, req)
			if err == nil {
				replies[i] = reply
				return nil
			}
			failure := models.AsError(err)
			timedOut := failure.StillRunning && failure.StatusCode == 0
			waits[i] = failure.RetryAfter
			if timedOut || waits[i] > longestReadWait {
				return err
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	if bad := slices.IndexFunc(replies,
		func(r envelope[[]T]) bool { return r.TotalItems == nil || *r.TotalItems != total }); bad >= 0 {
		return replies[:bad], sleep(ctx, slices.Max(waits))
	}
	return replies, nil
}

func (p *pager[T]) request(page int) request { return get(p.query + "page=" + strconv.Itoa(page)) }
