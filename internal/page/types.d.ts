// The replies of the two report tools, as internal/models writes them. A figure that is unknown is absent.

export interface Settings {
  currency: string;
  distanceUnits: string;
  volumeUnit?: Unit;
  shortened?: boolean;
}

export type Unit = "l" | "us_gal" | "uk_gal" | "kwh" | "kg";

export interface ReportedCar {
  carId: number;
  car: string;
  nickname?: string;
  plate?: string;
  year?: number;
  soldOn?: string;
}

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

export interface FuelFigures {
  fuel: string;
  unit: Unit;
  quantity: number;
  per100Km?: number;
  marginPer100Km?: number;
  latestPrice?: number;
  method?: "full_to_full" | "estimate";
}

export interface Span {
  date: string;
  fuel: string;
  distance: number;
  quantity: number;
  per100Km: number;
}

export interface CarReport extends ReportedCar, Figures {
  fuels: FuelFigures[];
  tanks: Span[];
  latestPrice?: number;
  mpgUs?: number;
  tripCost?: number;
  tripCostMargin?: number;
  suspectedGaps: { fromMileage: number; toMileage: number }[];
  note?: string;
  periods: (Figures & { period: string; fuel?: string; quantity?: number; per100Km?: number })[];
}

export interface FuelReport extends Settings {
  cars: CarReport[];
  total: Figures;
}

export interface CostFigures {
  fuelCost: number;
  otherCost: number;
  totalCost: number;
  distance?: number;
  costPerDistance?: number;
  categories: { category: string; amount: number }[];
}

export interface Cost {
  date: string;
  category: string;
  amount: number;
  title?: string;
  jobs?: string[];
  mileage?: number;
  place?: string;
  note?: string;
  paid?: number;
  currency?: string;
}

export interface Reminder {
  title: string;
  everyDistance?: number;
  everyMonths?: number;
  dueMileage?: number;
  dueDate?: string;
  remainingDistance?: number;
  remainingDays?: number;
  expectedDate?: string;
  state: "ok" | "soon" | "overdue" | "open";
}

export interface CarCosts extends ReportedCar, CostFigures {
  periods: (CostFigures & { period: string })[];
  note?: string;
  reminders: Reminder[];
  serviceHistory: Cost[];
}

export interface CostReport extends Settings {
  cars: CarCosts[];
  total: CostFigures;
}

export interface Reply {
  status: string;
  message: string;
  data?: FuelReport | CostReport;
}

// The page's own types.

/** An account's units as people write them. */
export interface Units {
  money: string;
  distance: "km" | "mi";
  volume: Unit;
}

/** What one report shows of one car, or of the garage. The tables go to the end, after the charts of every report. */
export interface Section {
  title: string;
  charts: import("./dom.js").Child[];
  tables: import("./dom.js").Child[];
}

/** A report, ready to be laid out. */
export interface ReportView {
  title: string;
  empty: boolean;
  garage: Section;
  /** By car id. */
  cars: Map<number, Section>;
}
