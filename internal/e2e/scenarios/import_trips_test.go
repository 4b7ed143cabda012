package scenarios

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"qauto-mcp/internal/models"
	"qauto-mcp/internal/testkit"
)

const (
	tripsSheet = "Date;Start km;End km;Purpose\n14.04.2025;61000;61042;Client\n15.04.2025;61042;61130;Depot\n" +
		"22.04.2025;61130;61155;Office\n"
	fuelioTrips = `"## Vehicle"
"Name","DistUnit","FuelUnit","ImportCSVDateFormat"
"X5","0","0","yyyy-MM-dd"
"## Log"
"Data","Odo (km)","Fuel (litres)","Full","Price (optional)"
"2025-04-01","60900","40","1","60"
"## Category"
"IdCategory","Name"
"1","Privé"
"2","Travail"
"## TripLog"
"title","StartName","StartDate","StartOdo","EndName","EndDate","EndOdo","TripCost","TripCategory","TripNote","TripDist"
"Morning","GPS","2025-04-14 07:28","0.0","GPS","2025-04-14 07:40","0.0","0.5","1","","4250"
"Client","Home","2025-04-15 09:00","61000.0","Depot","2025-04-15 10:00","61042.0","4","2","Parts","43900"
`
)

// tripsOf returns the trips oldest first, each as "day start-end distance purpose|route", and with a ! for business.
func tripsOf(t *testing.T, c *testkit.Client) string {
	var lines []string
	for _, trip := range slices.Backward(testkit.Convert[models.TripPage](t, c.Want("ok", "get_trips", nil).Data).Trips) {
		line := fmt.Sprintf("%s %d-%d %s %s|%s",
			trip.Date[len("2025-04-"):], trip.StartMileage, trip.Mileage, trip.Distance, trip.Purpose, trip.Route)
		if trip.Business {
			line += "!"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func TestALogOfTripsIsReadRightlyOrAskedAbout(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		file string
		// answer is set if the import must ask first.
		answer     args
		want, says string
	}{
		"both readings": {
			file: tripsSheet, says: "155 km",
			want: "14 61000-61042 42 Client|; 15 61042-61130 88 Depot|; 22 61130-61155 25 Office|",
		},
		"bare readings, newest first": {
			file: "Date,Odometer\n2025-04-20,61300\n2025-04-14,61000\n", want: "14 0-61000 0 |; 20 0-61300 0 |",
		},
		"distances, there and back, and their sum": {
			file: "Date,From,To,Km,Type\n2025-04-14,Home,Work,12.5,Business\n2025-04-14,Home,Work,12.5,Business\n" +
				"2025-04-15,Home,Lake,30,Private\n2025-04-30,Total,,55,\n",
			want: "14 0-0 12.5 |Home - Work!; 14 0-0 12.5 |Home - Work!; 15 0-0 30 |Home - Lake",
		},
		"miles beside times": {
			file: "Date,Start time,Odometer start,Odometer end,Total miles,Business purpose\n" +
				"2025-04-14,08:30,10000,10010,10,Client\n",
			want: "14 16093-16110 16.093 Client|", says: "miles",
		},
		"in Ukrainian": {
			file: "Дата;Маршрут;Відстань, км;Мета;Службова\n14.04.2025;Київ - Ірпінь;42,5;Клієнт;так\n15.04.2025;Дача;18;;ні\n",
			want: "14 0-0 42.5 Клієнт|Київ - Ірпінь!; 15 0-0 18 |Дача",
		},
		"a claim with its amounts": {
			file:   "Date,Route,Distance,Rate,Amount\n2025-04-14,Depot,40,0.45,18\n2025-04-15,Bank,10,0.45,4.5\n",
			answer: args{"records": "trips", "columns": "trip=3"}, want: "14 0-0 40 |Depot; 15 0-0 10 |Bank",
		},
		"the readings of a new car": {
			file: "Date,Km\n2025-04-14,120\n2025-04-20,480\n", answer: args{"columns": "odometer=2"},
			want: "14 0-120 0 |; 20 0-480 0 |",
		},
		"readings that may be repairs": {
			file:   "Date,Odometer,Description\n2025-04-14,61000,Oil\n2025-04-20,61300,Tyres\n",
			answer: args{"records": "trips"}, want: "14 0-61000 0 Oil|; 20 0-61300 0 Tyres|",
		},
		"unknown words for business": {
			file:   "Date,Distance,Business\n2025-04-14,40,firma\n2025-04-15,10,dom\n",
			answer: args{"columns": "business=3:firma"}, want: "14 0-0 40 |!; 15 0-0 10 |",
		},
		"unknown headings": {
			file:   "Päivä;Alku;Loppu;Syy\n14.04.2025;61000;61042;Asiakas\n15.04.2025;61042;61050;Pankki\n",
			answer: args{"columns": "date=1,start=2,odometer=3"}, want: "14 61000-61042 42 Asiakas|; 15 61042-61050 8 Pankki|",
		},
		"typos": {
			file: "Date,Start,End,Distance\n2025-04-14,,610420,\n2025-04-15,61042,61130,88\n2025-04-16,61130,61155,52\n" +
				"2025-04-17,6115,61160,\n2025-04-18,,6117,\n2025-04-19,,61200,far\n2025-04-20,61200,61210,\n" +
				"2025-04-20,61200,61210,\n2025-04-21,,,\"1,234\"\n",
			want: "15 61042-61130 88 |; 20 61200-61210 10 |", says: "Left out: 6 trips",
		},
		"LubeLogger": {
			file: "Date,InitialOdometer,Odometer,Notes,Tags\n4/14/2025,0,61000,,\n4/15/2025,61000,61042,Client,van business\n",
			want: "14 0-61000 0 |; 15 61000-61042 42 Client|!",
		},
		"Fuelio": {
			file: fuelioTrips, want: "14 0-0 4.25 Morning|; 15 61000-61042 42 Client, Parts|Home - Depot!", says: "1 fill",
		},
		"under a user's fills": {
			file: "Date,Odometer (km),Litres,Total\n2025-04-01,60900,40,60\n\nDate,Route,Miles\n2025-04-14,Depot,10\n",
			want: "14 0-0 16.093 |Depot",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := local.connect(t)
			request := args{"text": test.file, "car": addCar(c, "BMW", "X5", 0), "apply": true}
			if test.answer != nil {
				c.Want(models.Ambiguous, "import_expenses", request)
				maps.Copy(request, test.answer)
			}
			testkit.Contains(t, c.Want("imported", "import_expenses", request).Message, test.says)
			testkit.Equal(t, tripsOf(t, c), test.want)
			testkit.Equal(t, c.Want("imported", "import_expenses", request).ChangeID, "")
		})
	}
}

func TestATripIsImportedOnce(t *testing.T) {
	on(t, withLogbook, func(t *testing.T, c *testkit.Client) {
		addCar(c, "BMW", "X5", 61_000)
		c.Want("added", "add_trip", args{"date": "2025-04-14", "distance": 42, "purpose": "client", "business": true})
		file := args{"text": tripsSheet, "apply": true}
		imported := c.Want("imported", "import_expenses", file).Has(`{"trips":{"added":2,"alreadyPresent":1,"distance":113}}`)
		testkit.Equal(t, c.Cars()[0].Mileage, 61_155)
		c.Undo("undone", imported)
		testkit.Equal(t, c.Cars()[0].Mileage, 61_000)

		c.Want("imported", "import_expenses", file, "2 trips")
		trips := testkit.Convert[models.TripPage](t, c.Want("ok", "get_trips", nil).Data).Trips
		c.Want("ok", "delete_trip", args{"tripId": trips[0].ID})
		c.Want("ok", "update_trip", args{"tripId": trips[1].ID, "distance": 80})
		c.Want("imported", "import_expenses", file).
			Has(`{"corrected":1,"deleted":1,"trips":{"added":0,"alreadyPresent":3,"distance":0}}`)
		c.Want("ok", "export_expenses", nil, "2 trips", "costs or trips")
	})
}

func TestTripsAreNeverLostWhileTheirToolsAreOff(t *testing.T) {
	on(t, []backend{local}, func(t *testing.T, c *testkit.Client) {
		from := local.connect(t)
		addCar(from, "Audi", "TT", 0)
		from.Want("imported", "import_expenses", args{"text": tripsSheet, "apply": true})
		c.Want("imported", "import_expenses", args{"content": workbookOf(t, from), "apply": true}, "3 trips", "MCP_TOOLSETS")
		c.Want("ok", "export_expenses", args{"records": "trips"}).Has(`{"trips":3}`)

		c.Want(models.Refused, "import_expenses", args{"text": tripsSheet}, "MCP_TOOLSETS")
		fuelio := args{"text": fuelioTrips, "car": "Audi TT"}
		c.Want("preview", "import_expenses", fuelio, "1 fill", "2 trips", "MCP_TOOLSETS").Has(`{"trips":null}`)
	}, withoutTrips)
}
