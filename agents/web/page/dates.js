import { intercept, interceptProperty, realNow, scope, world } from './world.js';

// A loop that waits for the clock must end. No ordinary task reads it this often.
const readsBeforeCreeping = 20000;
const readsInAMillisecond = 100;

function readClock() {
  if (++world.reads > readsBeforeCreeping && world.reads % readsInAMillisecond === 0) world.now++;
  return world.now;
}

const today = () => world.epoch + readClock();

function installTemporal() {
  const now = scope.Temporal?.Now;
  const instant = () => scope.Temporal.Instant.fromEpochMilliseconds(today());
  /** @param {string} [zone] */
  const zoned = (zone) => instant().toZonedDateTimeISO(zone ?? now.timeZoneId());
  intercept(now, 'instant', instant);
  intercept(now, 'zonedDateTimeISO', (_, [zone]) => zoned(zone));
  for (const part of ['DateTime', 'Date', 'Time']) {
    intercept(now, `plain${part}ISO`, (_, [zone]) => zoned(zone)[`toPlain${part}`]());
  }
}

export function installDates() {
  const RealDate = Date;
  intercept(Date, 'now', today);
  scope.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
    apply: () => new RealDate(today()).toString(),
    construct: (_, given, target) =>
      Reflect.construct(RealDate, given.length > 0 ? given : [today()], target),
  });
  intercept(Performance.prototype, 'now', readClock);
  interceptProperty(Performance.prototype, 'timeOrigin', 'get', () => world.epoch);
  interceptProperty(Event.prototype, 'timeStamp', 'get', () => world.now);

  const formats = Intl.DateTimeFormat.prototype;
  intercept(formats, 'formatToParts', (call, [date = today()]) => call(date));
  interceptProperty(formats, 'format', 'get', (call) => {
    const format = call();
    return (date = today()) => format(date);
  });
  installTemporal();

  // The browser holds a cookie's date against the real one.
  interceptProperty(scope.Document?.prototype, 'cookie', 'set', (call, [cookie]) =>
    call(
      String(cookie).replace(/(;\s*expires=)([^;]+)/i, (whole, name, date) => {
        const left = RealDate.parse(date) - today();
        return left > 0 ? name + new RealDate(realNow() + left).toUTCString() : whole;
      }),
    ),
  );
}
