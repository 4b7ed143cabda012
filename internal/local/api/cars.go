package api

import (
	"qauto-mcp/internal/local/ledger"
	"qauto-mcp/internal/models"
)

func listCars(r *request) (any, error) { return r.book.ListCars(r.Context()) }

func getCar(r *request) (any, error) { return r.book.Car(r.Context(), r.id()) }

func addCar(r *request, body *body) (any, error) { return createCar(r, body, body.catalogCar()) }

func addCustomCar(r *request, body *body) (any, error) { return createCar(r, body, body.customCar()) }

func createCar(r *request, body *body, car models.Car) (any, error) {
	car, err := withDetails(r, body, car)
	if err != nil {
		return nil, err
	}
	return r.book.AddCar(r.Context(), car)
}

// withDetails finishes reading a new car. As on QAuto, a full garage is reported before a mistake in the body.
func withDetails(r *request, body *body, car models.Car) (models.Car, error) {
	if !r.plain {
		car.CarDetails = decode[models.CarDetails](body)
	}
	if body.err != nil {
		if err := r.book.CheckRoomForCar(r.Context()); err != nil {
			return car, err
		}
	}
	return car, body.err
}

func (b *body) catalogCar() models.Car {
	brand := b.id("carBrandId", badRequest("Car brand id is required"), badRequest("Invalid car brand type"))
	model := b.id("carModelId", badRequest("Car model id is required"), badRequest("Invalid car model type"))
	mileage := b.mileage()
	car, err := carOfCatalog(brand, model)
	b.fail(err)
	car.Mileage = mileage
	return car
}

func (b *body) customCar() models.Car {
	car := b.customName()
	car.Mileage = b.mileage()
	return car
}

func (b *body) customName() models.Car {
	brand := sizedText[models.CustomName](b, "brand", "Brand", models.IsPrintable)
	model := sizedText[models.CustomName](b, "model", "Model", models.IsPrintable)
	return models.Car{Brand: string(brand), Model: string(model)}
}

// updateCar skips a field that it cannot use, as QAuto does, if at least one other field is usable.
func updateCar(r *request, body *body) (any, error) {
	var edit ledger.CarEdit
	brand, hasBrand := body.integer("carBrandId")
	model, hasModel := body.integer("carModelId")
	if named, err := carOfCatalog(models.ID(brand), models.ID(model)); hasBrand && hasModel && err == nil {
		edit.Name = &named
	}
	if mileage, ok := body.integer("mileage"); ok {
		edit.Mileage = new(models.Mileage(mileage))
	}
	if initial, ok := body.integer("initialMileage"); ok {
		edit.InitialMileage = new(models.Mileage(initial))
	}
	if created, ok := body.dateTime("carCreatedAt"); ok {
		edit.CreatedAt = &created
	}

	switch {
	case !r.plain:
		edit.Details = new(decode[models.CarDetails](body))
	case !body.has("mileage", "carBrandId", "carModelId", "carCreatedAt", "initialMileage"):
		body.fail(badRequest("Unacceptable fields only or empty body are not allowed"))
	case edit == ledger.CarEdit{}:
		body.fail(badRequest("No valid fields to edit"))
	}
	return editCar(r, body, edit)
}

func renameCar(r *request, body *body) (any, error) {
	return editCar(r, body, ledger.CarEdit{Name: new(body.customName())})
}

// editCar reports a missing car before a mistake in the body, as QAuto does.
func editCar(r *request, body *body, edit ledger.CarEdit) (any, error) {
	if body.err == nil {
		return r.book.UpdateCar(r.Context(), r.id(), edit)
	}
	if _, err := r.book.Car(r.Context(), r.id()); err != nil {
		return nil, err
	}
	return nil, body.err
}

func deleteCar(r *request) (any, error) {
	return map[string]models.ID{"carId": r.id()}, r.book.DeleteCar(r.Context(), r.id())
}
