// A filter offers only the kinds of paper that there are.

/** With fewer than two, the whole choice goes. One that the address asks for stays. */
export function keepOnly(present, select) {
  const asked = new URLSearchParams(location.search).get("genre");
  [...select.options].filter(({ value }) => value && value !== asked && !present.includes(value)).forEach((each) => each.remove());
  select.hidden = select.options.length < 3 && !asked;
}
