package oauth_test

import (
	"net/http"
	"testing"

	"qauto-mcp/internal/testkit"
)

const publicURL = "https://garage.example.com"

func TestAStrangerCannotSignUpAtAPublicAddress(t *testing.T) {
	const account = `{"name":"Test","lastName":"Driver","email":"` + bob + `",` +
		`"password":"` + testkit.Password + `","repeatPassword":"` + testkit.Password + `"}`
	onBothBackends(t, func(_ *testing.T, onLoopback *site) {
		s := onLoopback.replica(testkit.Settings{"MCP_PUBLIC_URL": publicURL})
		s.post(s.pageOf(s.newApp(), "prompt", "create"), formOf(bob)).want(http.StatusBadRequest)
		s.mcp("", callOf("signup", account), "X-QAuto-Email", bob, "X-QAuto-Password", "any").
			want(http.StatusOK, `"isError":true`, "closed", "whoever runs")
		s.replica(testkit.Settings{"MCP_SIGNUP": "open"}).signUp(bob)
	})
	s := newSite(t, testkit.Settings{"MCP_PUBLIC_URL": publicURL, "MCP_SERVE_API": "true"})
	s.send(http.MethodPost, "/api/auth/signup", account, "Content-Type", "application/json").want(http.StatusForbidden)
}

func TestMetricsAreNotServedAtAPublicAddress(t *testing.T) {
	s, onLoopback := newSite(t, testkit.Settings{"MCP_PUBLIC_URL": publicURL}), newSite(t, nil)
	for _, header := range [][]string{
		{"Host", "garage.example.com"},
		{"Host", "Garage.Example.com.:443"},
		{"X-Forwarded-Host", "garage.example.com"},
		{"Forwarded", "host=garage.example.com"},
		{"X-Forwarded-For", "203.0.113.7"},
		{"Cf-Connecting-Ip", "203.0.113.7"},
	} {
		s.get("/metrics", header...).want(http.StatusNotFound)
		s.get("/metrics/", header...).want(http.StatusNotFound)
		s.get("/health", header...).want(http.StatusOK)
		onLoopback.get("/metrics", header...).want(http.StatusOK)
	}
	// Prometheus comes by loopback, by an IP address or by a container's name.
	for _, host := range []string{"", "10.0.0.5:8000", "server:8000"} {
		s.get("/metrics", "Host", host).want(http.StatusOK, "go_goroutines")
	}
}
