// How fast the player plays.
const SPEEDS = [2, 5, 10, 50, 250, 2500]; // In changes of the picture a second.
const [RUN_SECONDS, PROGRAM_SECONDS, RACE_SECONDS] = [30, 55, 10];

// Returns the options for the list of speeds, and a function that says what each one means.
// `stops` are the frames at which the picture changes.
function speedsOf(data, stops) {
  const [isRace, isThinned, hasCode] = [data.panels.length > 1, Boolean(data.moves), data.code.some(Boolean)];
  const slowest = data.last < 20 || hasCode ? 2 : 10;

  function firstSpeed() {
    const isOnGrid = data.panels[0].names.length > 0;
    if (hasCode && !isOnGrid && !isRace) return slowest; // Each line is to be read, however many moves there are.
    if (isRace) return "auto";
    if (data.speed && !isThinned) return data.speed;
    return SPEEDS.find((value) => value >= slowest && stops.length / value < (hasCode ? PROGRAM_SECONDS : RUN_SECONDS)) ?? SPEEDS.at(-1);
  }

  // At the speed "Auto" the whole of the next run to end would take RACE_SECONDS, so a race gets
  // faster when only long runs are left.
  function framesASecond(value, position) {
    if (value !== "auto") return Number(value);
    const ends = data.panels.map((panel) => panel.frames.event.length - 1).filter((frame) => frame > position);
    return Math.max(slowest, (placeAfter(stops, Math.min(...ends)) - 1) / RACE_SECONDS);
  }

  // A frame of a thinned run can be any number of moves, so its speeds say that they count frames.
  const label = (value) => (value === "auto" ? "Auto" : `${value}${isThinned ? " frames" : ""}/s`);
  const values = [...(isRace ? ["auto"] : []), ...SPEEDS];
  const options = values.map((value) => new Option(label(value), value, value === firstSpeed(), value === firstSpeed()));
  return { options, framesASecond };
}
