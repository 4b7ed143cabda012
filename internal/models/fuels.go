package models

import "cmp"

// Fuel is what a fill put into a car. The zero value is a fill that does not say.
type Fuel string

// The fuels.
const (
	Petrol   Fuel = "petrol"
	Diesel   Fuel = "diesel"
	LPG      Fuel = "lpg"
	CNG      Fuel = "cng"
	Electric Fuel = "electric"
	AdBlue   Fuel = "adblue"
)

// Choices lists the fuels.
func (Fuel) Choices() []string { return names(Petrol, Diesel, LPG, CNG, Electric, AdBlue) }

// Synonyms leave out "gas", which is petrol in America and LPG in Ukraine.
func (Fuel) Synonyms() map[string]string {
	return map[string]string{
		string(Petrol): "gasoline бензин", string(Diesel): "дизель", string(LPG): "autogas propane пропан",
		string(CNG): "methane метан", string(Electric): "electricity ev", string(AdBlue): "def",
	}
}

// Tank names the tank that a fuel goes into. Petrol, diesel and an unnamed fuel share one, which is called Petrol.
func (f Fuel) Tank() Fuel {
	if f == Diesel {
		return Petrol
	}
	return cmp.Or(f, Petrol)
}

// Unit is what a fuel is stored and counted in.
func (f Fuel) Unit() Unit {
	switch f {
	case Electric:
		return KilowattHour
	case CNG:
		return Kilogram
	}
	return Liter
}

// Label is the fuel as people write it.
func (f Fuel) Label() string {
	return cmp.Or(map[Fuel]string{"": "fuel", LPG: "LPG", CNG: "CNG", Electric: "electricity", AdBlue: "AdBlue"}[f],
		string(f))
}

type (
	// Unit is what an amount of fuel is measured in.
	Unit string
	// VolumeUnit is a Unit that an account can read its volumes in.
	VolumeUnit Unit
)

// The units.
const (
	Liter        Unit = "l"
	USGallon     Unit = "us_gal"
	UKGallon     Unit = "uk_gal"
	KilowattHour Unit = "kwh"
	Kilogram     Unit = "kg"
)

// Choices lists the units.
func (Unit) Choices() []string { return names(Liter, USGallon, UKGallon, KilowattHour, Kilogram) }

// Synonyms leave out "gallon", because there are two.
func (Unit) Synonyms() map[string]string { return map[string]string{string(Liter): LiterWords} }

// Choices lists the units of volume.
func (VolumeUnit) Choices() []string { return names(Liter, USGallon, UKGallon) }

// Synonyms are those of Unit.
func (VolumeUnit) Synonyms() map[string]string { return Liter.Synonyms() }

// Liters is the size of a unit of volume, and 0 for kWh and kg.
func (u Unit) Liters() float64 {
	switch u {
	case Liter:
		return 1
	case USGallon:
		return LitersPerUSGallon
	case UKGallon:
		return LitersPerUKGallon
	}
	return 0
}

// Label is the unit as people write it.
func (u Unit) Label() string {
	return map[Unit]string{Liter: "L", USGallon: "US gal", UKGallon: "UK gal", KilowattHour: "kWh", Kilogram: "kg"}[u]
}

// UnitOf returns the unit in which an account reads and gives a fuel.
func (s Settings) UnitOf(fuel Fuel) Unit {
	if fuel.Unit() == Liter && s.VolumeUnit != "" {
		return Unit(s.VolumeUnit)
	}
	return fuel.Unit()
}

// SpeakingOf returns the settings in which to speak of a fill: in gallons, if it was given in them.
func (s Settings) SpeakingOf(fill Expense) Settings {
	if fill.Unit.Liters() > 0 {
		s.VolumeUnit = VolumeUnit(fill.Unit)
	}
	return s
}
