// Package lists has the few functions on a slice that the standard library lacks.
package lists

import "slices"

// Find returns the first item that matches.
func Find[T any](items []T, matches func(T) bool) (item T, found bool) {
	if i := slices.IndexFunc(items, matches); i >= 0 {
		return items[i], true
	}
	return item, false
}

// Filter returns the items to keep. It never returns nil, which a reply would show as null.
func Filter[T any](items []T, keep func(T) bool) []T {
	kept := []T{}
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Page returns at most limit items, after skipping offset of them.
func Page[T any](items []T, offset, limit int) []T {
	rest := items[min(offset, len(items)):]
	return rest[:min(limit, len(rest))]
}
