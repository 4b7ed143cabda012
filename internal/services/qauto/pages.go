package qauto

import (
	"context"
	"strconv"

	"qauto-mcp/internal/models"
)

// allPages reads a whole list, whatever its page size and order. The query ends in ? or &.
// A write from elsewhere shifts the pages, so a list that does not add up is read again.
func allPages[T any](ctx context.Context, c *Client, query string, idOf func(T) models.ID) ([]T, error) {
	for range maxTries {
		items, whole, err := readPages(ctx, c, query, idOf)
		if err != nil || whole {
			return items, err
		}
	}
	return nil, models.Errorf(models.Unavailable, "%s gave pages that do not add up to the whole list, perhaps because it is being changed. Try again.", c.name())
}

func readPages[T any](ctx context.Context, c *Client, query string, idOf func(T) models.ID) (items []T, whole bool, err error) {
	items = []T{}
	seen := map[models.ID]bool{}
	var firstTotal, lastTotal *int
	for page := 1; ; page++ {
		reply, err := call[[]T](ctx, c, get(query+"page="+strconv.Itoa(page)))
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
