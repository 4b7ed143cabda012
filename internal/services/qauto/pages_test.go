package qauto

import (
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"qauto-mcp/internal/models"
)

// pagedList is a backend with one list. Its tests run on synctest's clock, so no wait takes real time.
type pagedList struct {
	mu      sync.Mutex
	ids     []models.ID
	size    func(page int) int
	delay   func(page int) time.Duration
	noTotal bool
	// before runs just before a page is read, and may answer in its place.
	before func(page int, w http.ResponseWriter) (answered bool)

	start            time.Time
	asked            []time.Duration
	running, busiest int
}

func newPagedList(length int) *pagedList {
	list := &pagedList{
		size: func(int) int { return 10 }, delay: func(int) time.Duration { return time.Second }, start: time.Now(),
	}
	for i := range length {
		list.ids = append(list.ids, models.ID(i+1))
	}
	return list
}

func (l *pagedList) RoundTrip(r *http.Request) (*http.Response, error) {
	page, _ := strconv.Atoi(r.URL.Query().Get("page"))
	l.mu.Lock()
	l.asked = append(l.asked, time.Since(l.start))
	l.running++
	l.busiest = max(l.busiest, l.running)
	l.mu.Unlock()
	cancelled := sleep(r.Context(), l.delay(page)) != nil

	l.mu.Lock()
	defer l.mu.Unlock()
	l.running--
	if cancelled {
		return nil, r.Context().Err()
	}
	w := httptest.NewRecorder()
	if l.before != nil && l.before(page, w) {
		return w.Result(), nil
	}
	from := 0
	for earlier := 1; earlier < page; earlier++ {
		from += l.size(earlier)
	}
	items := append([]models.ID{}, l.ids[min(from, len(l.ids)):min(from+l.size(page), len(l.ids))]...)
	reply := envelope[[]models.ID]{Status: "ok", Data: &items}
	if !l.noTotal {
		reply.TotalItems = new(len(l.ids))
	}
	err := json.NewEncoder(w).Encode(reply)
	return w.Result(), err
}

func (l *pagedList) read(t *testing.T) ([]models.ID, error) {
	options := Options{
		BaseURL: &url.URL{Scheme: "http", Host: "qauto.invalid"}, Transport: l, Timeout: time.Minute,
		Log: slog.New(slog.DiscardHandler),
	}
	return allPages(t.Context(), New(options), "/list?", func(id models.ID) models.ID { return id })
}

func (l *pagedList) expectWhole(t *testing.T) {
	t.Helper()
	if got, err := l.read(t); err != nil || !slices.Equal(got, l.ids) {
		t.Errorf("read %d of %d items (%v)", len(got), len(l.ids), err)
	}
}

// failOnce answers the first request for each of these pages with a status and a Retry-After.
func (l *pagedList) failOnce(status int, waits map[int]string) {
	l.before = func(page int, w http.ResponseWriter) bool {
		wait, fails := waits[page]
		delete(waits, page)
		if fails {
			w.Header().Set("Retry-After", wait)
			w.WriteHeader(status)
		}
		return fails
	}
}

func TestPagesAreReadAFewAtATime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		list := newPagedList(105)
		list.expectWhole(t)
		rounds := len(slices.Compact(slices.Clone(list.asked)))
		if len(list.asked) != 11 || list.busiest != pagesAtOnce || rounds != 4 {
			t.Errorf("%d at once, asked at %v", list.busiest, list.asked)
		}
	})
}

func TestOddListsAreReadWhole(t *testing.T) {
	for name, adjust := range map[string]func(*pagedList){
		"empty":           func(l *pagedList) { l.ids = nil },
		"no total":        func(l *pagedList) { l.noTotal = true },
		"shrinking pages": func(l *pagedList) { l.size = func(page int) int { return max(1, 12-3*page) } },
		"a proxy fails":   func(l *pagedList) { l.failOnce(http.StatusBadGateway, map[int]string{3: "", 7: ""}) },
		"growing pages, and a 404 past the end": func(l *pagedList) {
			l.size = func(page int) int { return page * page * page * page }
			l.failOnce(http.StatusNotFound, map[int]string{4: "", 5: ""})
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				list := newPagedList(65)
				adjust(list)
				list.expectWhole(t)
			})
		})
	}
}

func TestAShortRateLimitPausesTheWholeListing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		list := newPagedList(100)
		list.failOnce(http.StatusTooManyRequests, map[int]string{3: "1", 4: "3"})
		list.expectWhole(t)
		// Pages 2 to 5 are answered at 2 s. After the longer wait, the rest are asked for one by one.
		if later := list.asked[1+pagesAtOnce:]; later[0] != 5*time.Second || later[1] != 6*time.Second {
			t.Errorf("asked at %v", list.asked)
		}
	})
}

func TestALongRateLimitOrATimeoutEndsTheListing(t *testing.T) {
	for want, waits := range map[models.Code]map[int]string{models.RateLimited: {4: "40"}, models.Unavailable: nil} {
		synctest.Test(t, func(t *testing.T) {
			list := newPagedList(100)
			list.delay = func(page int) time.Duration { return map[int]time.Duration{2: time.Hour}[page] + time.Second }
			list.failOnce(http.StatusTooManyRequests, waits)
			if _, err := list.read(t); !models.HasCode(err, want) || len(list.asked) != 1+pagesAtOnce {
				t.Errorf("got %v after %d requests, want %s", err, len(list.asked), want)
			}
		})
	}
}

func TestAListThatKeepsGrowingIsReadToItsEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		list := newPagedList(65)
		original := slices.Clone(list.ids)
		list.delay = func(page int) time.Duration { return time.Duration(100 - page) } // later pages are answered first
		list.before = func(int, http.ResponseWriter) bool {
			list.ids = slices.Insert(list.ids, 0, models.ID(1000+len(list.ids)))
			return false
		}
		got, err := list.read(t)
		if got = slices.DeleteFunc(got, func(id models.ID) bool { return id > 1000 }); err != nil ||
			!slices.Equal(got, original) {
			t.Errorf("got %v (%v)", got, err)
		}
	})
}

// Whatever the order of the answers, an item that is in the list throughout is returned once.
func TestAListThatChangesWhileItIsReadLosesNothing(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		length, size := rapid.IntRange(5, 60).Draw(r, "length"), rapid.IntRange(1, 7).Draw(r, "size")
		delays := rapid.Permutation([]time.Duration{1, 2, 3, 4}).Draw(r, "delays")
		places := rapid.MapOfN(rapid.IntRange(2, 12), rapid.IntRange(0, 99), 1, 2).Draw(r, "places of writes, by request")
		adds := rapid.Bool().Draw(r, "adds")
		var got, kept []models.ID
		var err error
		synctest.Test(t, func(t *testing.T) {
			list, answers := newPagedList(length), 0
			list.size, list.delay = func(int) int { return size }, func(page int) time.Duration { return delays[page%len(delays)] }
			list.before = func(int, http.ResponseWriter) bool {
				answers++
				if place, writes := places[answers]; writes && adds {
					list.ids = slices.Insert(list.ids, place%len(list.ids), models.ID(1000+answers))
				} else if writes {
					list.ids = slices.Delete(list.ids, place%len(list.ids), place%len(list.ids)+1)
				}
				return false
			}
			got, err = list.read(t)
			kept = slices.DeleteFunc(list.ids, func(id models.ID) bool { return id > 1000 })
		})
		if got = slices.DeleteFunc(got, func(id models.ID) bool { return !slices.Contains(kept, id) }); err != nil ||
			!slices.Equal(got, kept) {
			r.Fatalf("got %v (%v), want %v", got, err, kept)
		}
	})
}
