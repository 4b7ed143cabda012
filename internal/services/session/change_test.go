package session_test

import (
	"context"
	"net/http"
	"sync"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/services/qauto"
	"qauto-mcp/internal/services/session"
	"qauto-mcp/internal/testkit"
)

func TestAChangeRunsAgainIfAnotherWasQuicker(t *testing.T) {
	for _, test := range []struct {
		name string
		// overtaken is how many runs find that another process wrote between their read and their write.
		overtaken int
		model     models.ID
		cancelled bool
		want      models.Code
		wantRuns  int
		wantCars  int
	}{
		{name: "alone", model: 1, wantRuns: 1, wantCars: 1},
		{name: "overtaken once", overtaken: 1, model: 1, wantRuns: 2, wantCars: 2},
		{name: "overtaken three times", overtaken: 3, model: 1, wantRuns: 4, wantCars: 4},
		{name: "not after another failure", model: 999, want: models.NotFound, wantRuns: 1},
		{
			name: "not once cancelled", overtaken: 9, model: 1, cancelled: true,
			want: models.Unavailable, wantRuns: 1, wantCars: 1,
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			r := newRig(t, session.Options{})
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			runs := 0
			_, err := session.Change(ctx, r.Manager, callerOf(ann), func(api *qauto.Client) (models.Car, error) {
				runs++
				cars, err := api.Cars(ctx)
				if err != nil {
					return models.Car{}, err
				}
				if runs <= test.overtaken {
					r.annElsewhere.Send(http.MethodPost, "/cars", testkit.Args{"carBrandId": 2, "carModelId": 8, "mileage": 5})
				}
				if test.cancelled {
					defer cancel()
				}
				return api.AddCar(ctx, models.Car{CarBrandID: 1, CarModelID: test.model}, cars)
			})
			testkit.Equal(t, codeOf(err), test.want)
			testkit.Equal(t, runs, test.wantRuns)
			stored := r.annElsewhere.Send(http.MethodGet, "/cars", nil)
			testkit.Equal(t, len(testkit.Convert[[]models.Car](t, stored.Data)), test.wantCars)
		})
	}
}

func TestWhoWaitsForAChange(t *testing.T) {
	capitals := models.Credentials{Email: "ANN@example.com", Password: ann.Password}
	for _, test := range []struct {
		name   string
		second models.Credentials
		waits  bool
	}{
		{"the same account", ann, true},
		{"the same account in capitals", capitals, true},
		{"not another account", bob, false},
	} {
		t.Run(test.name, func(t *testing.T) {
			r := newRig(t, session.Options{Shared: true})
			testkit.Equal(t, r.read(callerOf(test.second)), "")
			change := func(ctx context.Context, pair models.Credentials, work func()) bool {
				ran, _ := session.Change(ctx, r.Manager, callerOf(pair), func(*qauto.Client) (bool, error) {
					work()
					return true, nil
				})
				return ran
			}
			var first sync.WaitGroup
			started, finish := make(chan struct{}), make(chan struct{})
			first.Go(func() { change(t.Context(), ann, func() { close(started); <-finish }) })
			<-started

			// A cancelled call gives up where another would wait, so the test needs no clock.
			cancelled, cancel := context.WithCancel(t.Context())
			cancel()
			testkit.Equal(t, change(cancelled, test.second, func() {}), !test.waits)
			close(finish)
			first.Wait()
			testkit.Equal(t, change(t.Context(), test.second, func() {}), true)
		})
	}
}
