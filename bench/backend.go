package main

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"

	"qauto-mcp/bench/peers/peer"
)

// tenCars is the garage of every account.
func tenCars() []peer.Car {
	cars := make([]peer.Car, 10)
	for i := range cars {
		cars[i] = peer.Car{
			ID: 250_001 + i, CarBrandID: 1, CarModelID: 1, Brand: "Audi", Model: "TT", Logo: "audi.png",
			InitialMileage: 12_000 + i, Mileage: 48_000 + i,
			CarCreatedAt: "2026-03-05T14:09:14.000Z", UpdatedMileageAt: "2026-09-21T08:30:02.000Z",
		}
	}
	return cars
}

// startBackend serves, on loopback, as much of QAuto as get_cars needs.
func startBackend() *httptest.Server {
	cars, _ := json.Marshal(peer.Cars{Status: "ok", Data: tenCars()}) // numbers and strings
	routes := http.NewServeMux()
	routes.HandleFunc("POST /api/auth/signin", func(w http.ResponseWriter, _ *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "sid", Value: "signed-in"})
		_, _ = io.WriteString(w, `{"status":"ok","data":{"userId":1,"currency":"usd","distanceUnits":"km"}}`)
	})
	routes.HandleFunc("GET /api/cars", func(w http.ResponseWriter, r *http.Request) {
		if _, err := r.Cookie("sid"); err != nil {
			http.Error(w, `{"status":"error","message":"Not authenticated"}`, http.StatusUnauthorized)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(cars) // a caller that is gone fails its own check
	})
	return httptest.NewServer(routes)
}
