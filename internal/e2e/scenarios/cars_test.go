package scenarios

import (
	"encoding/json"
	"fmt"
	"sync"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

// wantCar requires the car in a reply's data to have a name and a mileage, given as "BMW X5 at 100".
func wantCar(t *testing.T, reply testkit.Reply, want string) {
	t.Helper()
	car := testkit.Convert[models.Car](t, reply.Data)
	testkit.Equal(t, fmt.Sprintf("%s %s at %d", car.Brand, car.Model, car.Mileage), want)
}

func TestAddCar(t *testing.T) {
	on(t, everywhere, func(t *testing.T, c *testkit.Client) {
		testkit.Equal(t, string(c.Want("ok", "get_cars", nil).Data), "[]")

		added := c.Want("added", "add_car", args{"carBrandId": 1, "carModelId": 1, "mileage": 12000})
		testkit.Mentions(t, added.Message, "Audi TT", "12000 km")
		testkit.Equal(t, added.CarID, "1001")
		added.Has(`{"id":1001,"carBrandId":1,"carModelId":1,"initialMileage":12000,"mileage":12000,` +
			`"brand":"Audi","model":"TT","logo":"audi.png"}`)

		c.Want("ok", "update_car", args{"car": "audi", "mileage": 13000})
		for _, mileage := range []int{12000, 13000} {
			again := c.Want("already_exists", "add_car", args{"brand": "audi", "model": "tt", "mileage": mileage})
			testkit.Equal(t, again.CarID, "1001")
		}
		c.Want("added", "add_car", args{"brand": "audi", "model": "tt", "mileage": 12500})
		c.Want("added", "add_car", args{"brand": "audi", "model": "tt", "mileage": 12000, "allowDuplicate": true})
		testkit.Equal(t, len(c.Cars()), 3)
	})
}

func TestAddCarTakesWhatPeopleAndHostsSend(t *testing.T) {
	on(t, []backend{local}, func(t *testing.T, c *testkit.Client) {
		for sent, want := range map[string]string{
			`{"brand":" BMW ","model":"x 5"}`: "BMW X5 at 0",
			`{"brand":"bmw x6"}`:              "BMW X6 at 0",
			`{"model":"bmw z3"}`:              "BMW Z3 at 0",
			`{"carBrandId":0,"carModelId":0,"model":"Sierra","mileage":"+0_07"}`: "Ford Sierra at 7",
			`{"model":"Focus"}`:                                         "Ford Focus at 0",
			`{"brand":"bmw","model":"Х5","mileage":1}`:                  "BMW X5 at 1",
			`{"brand":"Porsche","model":911}`:                           "Porsche 911 at 0",
			`{"brand":"BMW","model":3}`:                                 "BMW 3 at 0",
			`{"carBrandId":2,"model":"5"}`:                              "BMW 5 at 0",
			`{"carBrandId":"5","carModelId":21.0,"mileage":"7"}`:        "Fiat Panda at 7",
			`{"car":{"carBrandId":1,"carModelId":2,"mileage":5}}`:       "Audi R8 at 5",
			`{"car":"{\"carBrandId\":1,\"carModelId\":3}","mileage":6}`: "Audi Q7 at 6",
			`"{\"brand\":\"Fiat\",\"model\":\"Punto\"}"`:                "Fiat Punto at 0",
			`{"brand":"Audi","model":"A6","mileage":null,"carBrandId":"","custom":"null","toolCallId":"c1"}`: "Audi A6 at 0",
		} {
			wantCar(t, c.Want("added", "add_car", json.RawMessage(sent)), want)
		}
	})
}

func TestAMissListsTheChoices(t *testing.T) {
	on(t, everywhere, func(t *testing.T, c *testkit.Client) {
		c.Want(models.NotFound, "add_car", args{"brand": "Audi", "model": "A4"}, "A4", "Audi", "TT", "R8", "Q7", "A6", "A8")
		c.Want(models.NotFound, "add_car", args{"brand": "Audy", "model": "TT"}, "Audi", "Fiat")
		c.Want(models.NotFound, "add_car", args{"brand": "BMW", "model": "X"}, "X5", "X6")
		// 8 is the X5's id, and no model's name.
		c.Want(models.NotFound, "add_car", args{"brand": "BMW", "model": 8}, "X5", "X6")
		c.Want(models.NotFound, "add_car", args{"carBrandId": 1, "carModelId": 12}, "TT", "1")
		c.Want(models.NotFound, "get_models", args{"carBrandId": 77}, "Porsche", "4")
		c.Want(models.InvalidInput, "add_car", args{"brand": "Audi"}, "TT", "R8")
		c.Want(models.InvalidInput, "add_car", nil, "brand", "model")
		c.Want(models.InvalidInput, "add_car", args{"carBrandId": 1, "brand": "BMW", "model": "X5"}, "Audi", "BMW")
		c.Want(models.InvalidInput, "add_car", args{"brand": "Audi", "carModelId": 1, "model": "R8"}, "TT", "R8")
		c.Want(models.InvalidInput, "add_car", args{"brand": "Audi", "model": "TT", "milage": 5}, "milage", "mileage")
		testkit.Equal(t, len(c.Cars()), 0)
	})
}

func TestCatalogTools(t *testing.T) {
	on(t, everywhere, func(t *testing.T, c *testkit.Client) {
		brands := string(c.Want("ok", "get_brands", nil).Data)
		testkit.Contains(t, brands, `[{"id":1,"title":"Audi","logoFilename":"audi.png"},`)
		c.Want("ok", "get_models", args{"carBrandId": nil}).HasItems(23)
		for _, porsche := range []args{{"carBrandId": 4}, {"brand": "PORSCHE"}} {
			testkit.Equal(t, string(c.Want("ok", "get_models", porsche).Data),
				`[{"id":16,"carBrandId":4,"title":"911"},{"id":17,"carBrandId":4,"title":"Cayenne"},`+
					`{"id":18,"carBrandId":4,"title":"Panamera"}]`)
		}
	})
}

func TestFindingACar(t *testing.T) {
	on(t, everywhere, func(t *testing.T, c *testkit.Client) {
		c.Want(models.NotFound, "delete_car", args{"car": "audi"}, "add_car")
		x5, three := addCar(c, "BMW", "X5", 100), addCar(c, "BMW", "3", 200)
		addCar(c, "Audi", "TT", 300)

		for name, want := range map[any]string{
			"bmw x5": "BMW X5", "X5": "BMW X5", "x5 BMW": "BMW X5", "BMW-3": "BMW 3",
			" AUDI ": "Audi TT", x5: "BMW X5", 1002: "BMW 3",
		} {
			wantCar(t, c.Want("ok", "update_car", args{"car": name, "mileage": 500}), want+" at 500")
		}
		c.Want(models.Ambiguous, "delete_car", args{"car": "bmw"}, x5, three)
		c.Want(models.NotFound, "delete_car", args{"car": "3"}, "id", "BMW 3")
		for _, miss := range []string{"BMW X6", "T", "-", "Audi X5"} {
			c.Want(models.NotFound, "delete_car", args{"car": miss}, "Audi TT")
		}
		testkit.Equal(t, len(c.Cars()), 3)
	})
}

func TestUpdateCar(t *testing.T) {
	on(t, everywhere, func(t *testing.T, c *testkit.Client) {
		car := addCar(c, "BMW", "X5", 1000)
		c.Want(models.InvalidInput, "update_car", args{"car": car, "mileage": nil, "brand": ""}, "mileage", "ownedSince")
		c.Want(models.Refused, "update_car", args{"car": car, "mileage": 0, "model": "X6"}, "1000")
		c.Want(models.NotFound, "update_car", args{"car": car, "mileage": 2000, "model": "TT"}, "X5", "X6")
		c.Want(models.InvalidInput, "update_car", args{"car": car, "ownedSince": daysAgo(-2)}, string(daysAgo(0)))
		wantCar(t, c.Want("ok", "update_car", args{"car": car, "mileage": 1000}), "BMW X5 at 1000")

		c.Want("ok", "update_car", args{"car": car, "model": "x6", "ownedSince": "2020-02-29"}, "2020-02-29").
			Has(`{"brand":"BMW","model":"X6","mileage":1000,"carCreatedAt":"2020-02-29T00:00:00.000Z"}`)
		wantCar(t, c.Want("ok", "update_car", args{
			"car": car, "brand": "Fiat", "model": "Panda", "mileage": 1500,
		}), "Fiat Panda at 1500")
		addFill(t, c, car, "2021-05-01", 1600, 30, 50)
		c.Want(models.Refused, "update_car", args{"car": car, "ownedSince": "2022-01-01"}, "2021-05-01")
	})
}

func TestDeleteCar(t *testing.T) {
	on(t, everywhere, func(t *testing.T, c *testkit.Client) {
		car := addCar(c, "BMW", "X5", 1000)
		addFill(t, c, car, "", 1100, 30, 50)
		addFill(t, c, car, "", 1200, 30, 50)
		c.Want(models.Refused, "delete_car", args{"car": car}, "2", "withExpenses")
		c.Want("ok", "delete_car", args{"car": car, "withExpenses": true}, "2")
		testkit.Equal(t, len(c.Cars())+len(c.Fills("")), 0)
		if again := addCar(c, "BMW", "X5", 1000); again == car {
			t.Errorf("the id %s was used twice", car)
		}
	})
}

func TestCustomCars(t *testing.T) {
	on(t, withExtensions, func(_ *testing.T, c *testkit.Client) {
		c.Want(models.InvalidInput, "add_car", args{"brand": "Škoda", "custom": true}, "brand", "model")
		c.Want("added", "add_car", args{"brand": "Škoda", "model": "Octavia  A7", "custom": true}).
			Has(`{"brand":"Škoda","model":"Octavia A7"}`)
		c.Want("already_exists", "add_car", args{"brand": "skoda", "model": "octavia a7", "custom": true})
		c.Want(models.NotFound, "add_car", args{"brand": "Porsche", "model": 91.1})
		c.Want("added", "add_car", args{"brand": "ЗАЗ", "model": "Sens", "custom": true})
		c.Want("added", "add_car", args{"brand": "audi", "model": "tt", "custom": true}).Has(`{"carModelId":1}`)

		c.Want("ok", "update_car", args{"car": "octavia", "model": "Fabia", "mileage": 10}).
			Has(`{"brand":"Škoda","model":"Fabia","mileage":10,"carBrandId":0,"carModelId":0}`)
		c.Want("ok", "update_car", args{"car": "audi", "model": "A4", "custom": true}).Has(`{"brand":"Audi","model":"A4"}`)
		c.Want("ok", "update_car", args{"car": "заз", "brand": "Fiat", "model": "Panda"}).
			Has(`{"brand":"Fiat","model":"Panda"}`)
	})
}

func TestHostedRefusesCustomCarsBeforeAnyChange(t *testing.T) {
	on(t, []backend{hosted}, func(t *testing.T, c *testkit.Client) {
		c.Want(models.Refused, "add_car", args{
			"brand": "Skoda", "model": "Octavia", "custom": true,
		}, "get_models", "QAUTO_BASE_URL")
		car := addCar(c, "Audi", "TT", 10)
		c.Want(models.Refused, "update_car", args{"car": car, "model": "A4", "custom": true, "mileage": 20})
		testkit.Equal(t, c.Cars()[0].Mileage, 10)
	})
}

func TestTheSameCarAtOnceIsAddedOnce(t *testing.T) {
	on(t, everywhere, func(t *testing.T, c *testkit.Client) {
		var calls sync.WaitGroup
		for range 10 {
			calls.Go(func() {
				if _, err := c.Try(t.Context(), "add_car", args{"brand": "Audi", "model": "TT"}); err != nil {
					t.Error(err)
				}
			})
		}
		calls.Wait()
		testkit.Equal(t, len(c.Cars()), 1)
	})
}

func TestFindManuals(t *testing.T) {
	on(t, everywhere, func(t *testing.T, c *testkit.Client) {
		addCar(c, "Audi", "TT", 0)
		found := c.Want("ok", "find_manuals", args{"query": "the Spark Plug"}).HasItems(1)
		testkit.Contains(t, string(found.Data), `"title":"Spark plugs on Audi TT"`,
			`/public/instructions/audi/tt/Spark%20plugs%20on%20Audi%20TT.pdf"`)
		all := c.Want("ok", "find_manuals", nil)
		testkit.Equal(t, c.Want("ok", "find_manuals", args{"query": "my manuals"}).Data, all.Data)
		testkit.Equal(t, string(c.Want("ok", "find_manuals", args{"query": "clutch"}, "Rear coil springs").Data), "[]")
		c.Want("ok", "find_manuals", args{"brand": "bmw", "model": "z3"}, "BMW Z3").HasItems(0)
		c.Want(models.InvalidInput, "find_manuals", args{"car": "audi", "brand": "bmw"}, "car", "brand")
	})
}
