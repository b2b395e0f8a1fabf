/** A concave fence: an L, 10 m along each side, with its notch at (4, 4). */
export const ELL = [
  [0, 0],
  [10, 0],
  [10, 4],
  [4, 4],
  [4, 10],
  [0, 10],
];
