// The replies of the tools, as internal/models writes them. A figure that is unknown is absent.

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
  stations?: { station: string; fuel: string; fills: number; averagePrice?: number; priceDifference?: number }[];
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

export interface Cost extends StoredRecord {
  date: string;
  category: string;
  amount: number;
  title?: string;
  jobs?: string[];
  mileage?: number;
  place?: string;
  note?: string;
}

export interface Reminder {
  id: number;
  carId: number;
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
  recentCostPerDistance?: number;
  depreciation?: number;
  ownershipPerDistance?: number;
  reminders: Reminder[];
  serviceHistory: Cost[];
}

export interface CostReport extends Settings {
  cars: CarCosts[];
  total: CostFigures;
}

export interface Account extends Settings {
  currencyIsDefault?: boolean;
  timeZone?: string;
  garageOwner?: string;
  members?: string[];
}

export interface FileInfo {
  id: number;
  name: string;
  type: string;
  uri: string;
}

export interface Car extends Omit<ReportedCar, "carId" | "car"> {
  id: number;
  brand: string;
  model: string;
  mileage: number;
  fuel?: string;
  fillsToFull?: boolean;
  vin?: string;
  note?: string;
  files?: FileInfo[];
}

/** A fill, a cost or a trip. Only a foreign bill has paid, currency and rate. */
export interface StoredRecord {
  id: number;
  carId: number;
  paid?: number;
  currency?: string;
  rate?: number;
  files?: FileInfo[];
}

export interface Fill extends StoredRecord {
  reportedAt: string;
  mileage: number;
  liters: number;
  totalCost: number;
  quantity?: number;
  unit?: Unit;
  full?: boolean;
  missedBefore?: boolean;
  fuel?: string;
  station?: string;
  note?: string;
}

export interface Trip extends StoredRecord {
  date: string;
  startMileage?: number;
  mileage?: number;
  distance?: number;
  purpose?: string;
  route?: string;
  business?: boolean;
}

export interface CarOverview {
  carId: number;
  car: string;
  mileage: number;
  per100Km?: number;
  unit?: Unit;
  costPerDistance?: number;
  spentThisMonth?: number;
  spentThisYear?: number;
}

export interface Overview extends Settings {
  from?: string;
  cars: CarOverview[];
  attention: { kind: string; carId: number; text: string }[];
}

/** A models.Fact. What it is of has the fields of the Go type that its kind names. */
export interface Fact {
  kind: string;
  of?: any;
  carId?: number;
  line?: number;
  text?: string;
}

export interface Reply<Data> {
  status: string;
  message: string;
  account?: string;
  changeId?: string;
  code?: string;
  data: Data;
  facts?: Fact[];
}

export interface ToolResult {
  structuredContent?: object;
  content?: { type: string; text?: string }[];
  _meta?: Record<string, unknown>;
}

/** What a chat's host tells of itself. */
export interface HostContext {
  theme?: string;
  locale?: string;
  timeZone?: string;
  displayMode?: string;
  availableDisplayModes?: string[];
  containerDimensions?: { height?: number; maxHeight?: number };
  safeAreaInsets?: Record<string, number>;
}

// The page's own types.

/** What page.go puts into the page. */
export interface PageSettings {
  endpoint?: string;
  signOut?: string;
  tools?: Record<string, string[]>;
  maxFileBytes: number;
  currencies: Record<string, string>;
}

/** A way to the tools, and what else that way can do. */
export interface Link {
  request(method: string, params: object, signal: AbortSignal): Promise<any>;
  readsFiles: boolean;
  download?(file: Download): Promise<void>;
  onChange?(change: object): void;
}

/** Its content is in base64. */
export interface Download {
  name: string;
  type: string;
  content: string;
}

/** Makes what a place shows, from the parameters in its address. */
export type View = (params: Record<string, string>) => Promise<import("./dom.js").Child[]>;

/** The words for each kind of fact. */
export type Sentences = Record<string, (of: any, units: Units) => string>;

/** How some work has ended. With no title there is nothing to tell. */
export interface Outcome {
  title?: string;
  /** Those of its writes, in their order. Their facts are told, and Undo takes their changes back. */
  replies?: Reply<unknown>[];
  notes?: (string | false | undefined)[];
  /** Where to go. A form goes back, and a button shows its place again. */
  next?: () => unknown;
  /** A button in the place of Undo. */
  offer?: HTMLElement;
}

/** The field that a refusal is about, and the arguments that lift it. */
export interface Remedy {
  field?: string;
  insist?: object;
}

/** A column of an imported file. */
export interface Heading {
  Number: number;
  Heading: string;
}

export interface Answer {
  label: string;
  hints?: Record<string, unknown>;
  roles?: Record<string, string | number>;
}

/** It may also be answered with a number, which is the argument of that name. */
export interface Question {
  text: string;
  answers: Answer[];
  number?: { name: string; label: string };
}

/** An account's units as people write them. */
export interface Units {
  money: string;
  distance: string;
  /** Such as EUR per km. */
  rate: string;
  miles: boolean;
  volume: Unit;
  /** These two write a distance and an amount, each with its unit. */
  far(distance: number): string;
  paid(amount: number): string;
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
  /** What the figures of all cars rest on. */
  caveats?: string[];
}
