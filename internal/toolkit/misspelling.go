package toolkit

import (
	"slices"
	"strings"
)

// meantBy returns the parameter that an unknown name most likely stands for, if there is one.
func (in *input) meantBy(name string, given rawObject) (meant parameter, found bool) {
	name = foldName(name)
	fewest := 0
	for _, p := range in.parameters {
		mistaken := strings.Split(foldName(p.field.Tag.Get("mistaken")), ",")
		if given[p.name] == nil && name != "" && slices.Contains(mistaken, name) {
			return p, true
		}
		if typos, ok := countTypos(name, foldName(p.name)); ok && (!found || typos < fewest) {
			meant, fewest, found = p, typos, true
		}
	}
	return meant, found
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

// foldName makes car_id and carId the same.
func foldName(name string) string { return separators.Replace(strings.ToLower(name)) }

// countTypos also reports whether they are few enough for a name of that length.
func countTypos(typed, name string) (typos int, ok bool) {
	allowed, startsAlike := 1, strings.HasPrefix(typed, name[:1]) // "bar" is another word than "car", and "version" than "session"
	switch {
	case len(name) >= 7 && startsAlike:
		allowed = 2
	case len(name) <= 2, len(name) <= 4 && !startsAlike:
		allowed = 0
	}
	if max(len(typed)-len(name), len(name)-len(typed)) > allowed {
		return 0, false
	}
	typos = editDistance(typed, name)
	return typos, typos <= allowed
}

// editDistance counts letters added, dropped, changed or swapped with a neighbour.
func editDistance(a, b string) int {
	distance := make([][]int, len(a)+1)
	for i := range distance {
		distance[i] = make([]int, len(b)+1)
		for j := range distance[i] {
			switch {
			case i == 0 || j == 0:
				distance[i][j] = i + j
			case a[i-1] == b[j-1]:
				distance[i][j] = distance[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				distance[i][j] = 1 + min(distance[i-2][j-2], distance[i-1][j], distance[i][j-1])
			default:
				distance[i][j] = 1 + min(distance[i-1][j-1], distance[i-1][j], distance[i][j-1])
			}
		}
	}
	return distance[len(a)][len(b)]
}
