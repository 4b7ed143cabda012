package logfile

import (
	"maps"
	"slices"

	"qauto-mcp/internal/models"
)

// decideFlags reads the columns of flags in which no word is known, or asks which word means yes.
func decideFlags(t *table, found *findings) {
	for i, f := range flagFields {
		words := t.profile(t.columns[f]).values
		unread := map[string][]*record{}
		for _, rec := range t.records {
			if word := rec.unreadFlags[i]; word != "" {
				unread[word] = append(unread[word], rec)
			}
		}
		if len(unread) == 0 || slices.ContainsFunc(words, isFlagWord) {
			continue // an odd word among known ones only leaves its row unmarked
		}
		words = slices.Sorted(maps.Keys(unread))
		yes := wordForYes(f, words, unread, len(t.records))
		if yes == "" {
			found.insist(WhichYes{Column: t.position(f), Field: f, Words: words[:min(len(words), fewValues)]})
			continue
		}
		for word, records := range unread {
			for _, rec := range records {
				rec.setFlag(f, word == yes)
				rec.unreadFlags[i] = ""
			}
		}
		found.warn(FlagRead{Column: t.position(f), Field: f, Yes: yes})
	}
}

// wordForYes is empty unless the column's role shows it. Of two words, the usual one says that all is as usual: the
// tank is full, and no fill is missed. A partial fill must also be the smaller one.
func wordForYes(f Field, words []string, rows map[string][]*record, allRows int) string {
	const clearMajority = 2
	if len(words) == 1 && f != fullField && clearMajority*len(rows[words[0]]) < allRows {
		return words[0] // only the exceptions are marked
	}
	if len(words) != 2 {
		return ""
	}
	usual, rare := words[0], words[1]
	if len(rows[usual]) < len(rows[rare]) {
		usual, rare = rare, usual
	}
	volume := func(word string) float64 {
		var volumes []float64
		for _, rec := range rows[word] {
			volumes = append(volumes, rec.volume.Value)
		}
		return median(volumes)
	}
	isCharged := rows[usual][0].Fuel == models.Electric // most charges stop before the battery is full
	switch {
	case len(rows[usual]) < clearMajority*len(rows[rare]):
		return ""
	case f == missedField:
		return rare
	case isCharged || !(volume(rare) < volume(usual)):
		return ""
	case f == partialField:
		return rare
	}
	return usual
}
