package garage

import "slices"

func find[T any](items []T, matches func(T) bool) (item T, found bool) {
	if i := slices.IndexFunc(items, matches); i >= 0 {
		return items[i], true
	}
	return item, false
}

// filter never returns nil, which a reply would show as null.
func filter[T any](items []T, keep func(T) bool) []T {
	kept := []T{}
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
