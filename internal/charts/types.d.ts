// The reply of the report tool, as internal/models/report.go writes it. A figure that is unknown is absent.

export interface Figures {
  fills: number;
  liters: number;
  totalCost: number;
  averagePrice?: number;
  distance?: number;
  litersPer100Km?: number;
  marginPer100Km?: number;
  costPerDistance?: number;
}

export interface Period extends Figures {
  period: string;
}

export interface CarReport extends Figures {
  carId: number;
  car: string;
  latestPrice?: number;
  mpgUs?: number;
  mpgUk?: number;
  tripCost?: number;
  suspectedGaps: { fromMileage: number; toMileage: number }[];
  note?: string;
  periods: Period[];
}

export interface FuelReport {
  currency: string;
  distanceUnits: string;
  cars: CarReport[];
  total: Figures;
}

export interface Reply {
  status: string;
  message: string;
  data?: FuelReport;
}

/** An account's units as people write them. */
export interface Units {
  money: string;
  distance: string;
}
