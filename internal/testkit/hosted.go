package testkit

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"qauto-mcp/internal/app"
	"qauto-mcp/internal/config"
	"qauto-mcp/internal/models"
)

// Hosted stands in for hosted QAuto. It is the local API without its additions, and as awkward as the
// evidence allows: short pages in a strange order, costs read back with six digits, a mileage that never comes down.
type Hosted struct {
	// URL is the base URL.
	URL string
	api http.Handler

	mu        sync.Mutex
	requests  []string
	intercept Interceptor
	highest   map[any]float64 // the most mileage that each car has shown
}

// Interceptor stands between the server and Hosted. It may call next, or not.
type Interceptor func(w http.ResponseWriter, r *http.Request, next http.Handler)

// NewHosted starts one on loopback.
func NewHosted(t testing.TB) *Hosted {
	t.Helper()
	local, err := app.OpenLocalGarage(t.Context(), config.Config{Database: filepath.Join(t.TempDir(), "hosted.db")}, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	hosted := &Hosted{api: local, highest: map[any]float64{}}
	listener := httptest.NewServer(hosted)
	t.Cleanup(func() {
		listener.CloseClientConnections()
		listener.Close()
		_ = local.Store.Close()
	})
	hosted.URL = listener.URL + "/api"
	return hosted
}

// Account registers a test account, and returns the settings of a server that uses it.
func (h *Hosted) Account(t testing.TB, email string) Settings {
	t.Helper()
	form := fmt.Sprintf(`{"name":"Test","lastName":"Driver","email":%q,"password":%q,"repeatPassword":%[2]q}`, email, Password)
	request, reply := httptest.NewRequest(http.MethodPost, "/api/auth/signup", strings.NewReader(form)), httptest.NewRecorder()
	request.Header.Set("Content-Type", "application/json")
	h.api.ServeHTTP(reply, request)
	if reply.Code != http.StatusCreated {
		t.Fatalf("signing up: %s", reply.Body)
	}
	return Settings{"QAUTO_BASE_URL": h.URL, "QAUTO_EMAIL": email, "QAUTO_PASSWORD": Password}
}

// Intercept sets the interceptor; nil removes it.
func (h *Hosted) Intercept(intercept Interceptor) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.intercept = intercept
}

// On intercepts only the next few requests whose route, such as "POST /cars", starts like this one.
func (h *Hosted) On(route string, times int, intercept Interceptor) {
	var mu sync.Mutex
	h.Intercept(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		mu.Lock()
		matches := times > 0 && strings.HasPrefix(Route(r), route)
		if matches {
			times--
		}
		mu.Unlock()
		if matches {
			intercept(w, r, next)
		} else {
			next.ServeHTTP(w, r)
		}
	})
}

// Count returns how many requests have had this route.
func (h *Hosted) Count(route string) (count int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, seen := range h.requests {
		if seen == route {
			count++
		}
	}
	return count
}

// Route is a request's method and its path below /api.
func Route(r *http.Request) string { return r.Method + " " + strings.TrimPrefix(r.URL.Path, "/api") }

func (h *Hosted) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.mu.Lock()
	h.requests = append(h.requests, Route(r))
	intercept := h.intercept
	h.mu.Unlock()
	if intercept != nil {
		intercept(w, r, http.HandlerFunc(h.serve))
	} else {
		h.serve(w, r)
	}
}

func (h *Hosted) serve(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	r = r.Clone(r.Context())
	r.Body = io.NopCloser(bytes.NewReader(bytes.ReplaceAll(body, []byte(`"initialMileage"`), []byte(`"unknownToHosted"`))))
	r.URL.Path = strings.Replace(r.URL.Path, "/cars/custom", "/unknown", 1)
	query := r.URL.Query()
	page, _ := strconv.Atoi(query.Get("page"))
	if Route(r) == "GET /expenses" {
		query.Set("page", "1")
		query.Set("limit", strconv.Itoa(models.LongestPage))
		r.URL.RawQuery = query.Encode()
	}

	local := httptest.NewRecorder()
	h.api.ServeHTTP(local, r)
	var reply map[string]any
	_ = json.Unmarshal(local.Body.Bytes(), &reply) // the local API always answers with an object
	records, isList := reply["data"].([]any)
	if !isList {
		records = []any{reply["data"]}
	} else if Route(r) == "GET /expenses" {
		records = oddPage(records, max(page, 1))
		reply["data"], reply["currentPage"] = records, max(page, 1)
	}
	for _, record := range records {
		if record, ok := record.(map[string]any); ok {
			h.distort(record, r.Method == http.MethodGet)
		}
	}
	maps.Copy(w.Header(), local.Header())
	w.Header().Del(models.ExtensionsHeader)
	w.Header().Del(models.RevisionHeader)
	w.Header().Del("Content-Length")
	w.WriteHeader(local.Code)
	_ = json.NewEncoder(w).Encode(reply) // the caller may be gone
}

func oddPage(fills []any, page int) []any {
	const pageSize = 7
	scrambled := func(fill any) uint32 { return uint32(fill.(map[string]any)["id"].(float64)) * 2654435761 }
	slices.SortFunc(fills, func(a, b any) int { return cmp.Compare(scrambled(a), scrambled(b)) })
	return fills[min((page-1)*pageSize, len(fills)):min(page*pageSize, len(fills))]
}

func (h *Hosted) distort(record map[string]any, isRead bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	mileage, _ := record["mileage"].(float64)
	if cost, isFill := record["totalCost"].(float64); isFill {
		h.highest[record["carId"]] = max(h.highest[record["carId"]], mileage)
		if isRead {
			record["totalCost"] = json.Number(strconv.FormatFloat(cost, 'g', 6, 64))
		}
	} else if _, isCar := record["initialMileage"]; isCar {
		record["mileage"] = max(h.highest[record["id"]], mileage)
	}
}
