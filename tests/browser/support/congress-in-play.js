// A congress that is in its second round today, as a Wallchart file.

const SURNAMES = `Abbot Bellamy Cardew Dunstan Ellery Fenwick Garrod Hallam Ingleby Jessop Kendrick
  Lorimer Müller Norris Oakes Pascoe Quayle Rowntree Sadler Thorne`.split(/\s+/);
const FORENAMES = "Ann Ben Cora Dev Eva Finn Gita Hugh Iris Jon".split(" ");

/** @param {number} at */
const nameAt = (at) =>
  `${SURNAMES[at % 20]}, ${FORENAMES[(at + Math.floor(at / 20)) % FORENAMES.length]}`;

/**
 * In each section the upper half meets the lower, and an odd player has asked for byes. Boards are
 * numbered through the hall, and in round 2 only each section's top board has finished.
 * @param {Record<string, number>} sizes the players in each section
 */
export function congressInPlay(sizes = { Open: 40, Major: 21, Minor: 12 }) {
  const today = new Date().toLocaleDateString("sv");
  let [named, seated] = [0, 0];
  const events = Object.entries(sizes).map(([section, size], at) => {
    const half = Math.floor(size / 2);
    const players = Array.from({ length: size }, (_, own) => ({
      no: own + 1,
      name: nameAt(named + own),
      rating: 2300 - 300 * at - 7 * own,
    }));
    const games = [1, 2].flatMap((round) =>
      Array.from({ length: half }, (_, board) => {
        const pair = [board + 1, half + ((board + round - 1) % half) + 1];
        const [first, second] = round === 1 ? pair : pair.reverse();
        const outcomes = board % 3 === 1 ? ["draw", "draw"] : ["win", "loss"];
        const result = round === 1 || board === 0 ? { played: outcomes } : "pending";
        return { first, second, result, round, board: seated + board + 1 };
      }),
    );
    const byes = size % 2 ? [1, 2].map((round) => ({ player: size, round, kind: "half" })) : [];
    [named, seated] = [named + size, seated + half];
    const congress = { id: "wells", section: at + 1 };
    const details = { name: "Wells Congress", section, first_day: today, congress };
    return { details, rules: { planned_rounds: 5, kind: "swiss" }, players, games, byes };
  });
  return JSON.stringify({ wallchart_events: 6, events });
}
