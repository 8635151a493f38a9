//! The contract, written out plainly. It shares no code with the library.

/// A grid and its rules. `None` in any result means that the knight cannot make it.
#[derive(Clone, Debug)]
pub(super) struct Dungeon {
    pub cells: Vec<Vec<i64>>,
    pub wall: Option<i64>,
    pub cap: Option<i64>,
    pub costs: bool,
}

pub(super) type Needs = Vec<Vec<Option<i128>>>;

impl Dungeon {
    pub fn plain(cells: Vec<Vec<i64>>) -> Self {
        Self { cells, wall: None, cap: None, costs: false }
    }

    pub fn shape(&self) -> (usize, usize) {
        (self.cells.len(), self.cells[0].len())
    }

    pub fn gain(&self, row: usize, col: usize) -> Option<i128> {
        let cell = self.cells[row][col];
        (Some(cell) != self.wall).then(|| if self.costs { -i128::from(cell) } else { cell.into() })
    }

    fn ceiling(&self) -> i128 {
        self.cap.map_or(i128::MAX, i128::from)
    }

    fn enter(&self, health: i128, row: usize, col: usize) -> Option<i128> {
        Some((health + self.gain(row, col)?).min(self.ceiling())).filter(|&health| health > 0)
    }

    pub fn needs(&self) -> Needs {
        let (rows, cols) = self.shape();
        let mut below = vec![None; cols];
        below[cols - 1] = Some(1);
        self.needs_within(&below, &vec![None; rows])
    }

    /// The full 128-bit table, given the needs just outside the grid.
    pub fn needs_within(&self, below: &[Option<i128>], right: &[Option<i128>]) -> Needs {
        let (rows, cols) = self.shape();
        let mut needs = vec![vec![None; cols]; rows];
        for r in (0..rows).rev() {
            for c in (0..cols).rev() {
                let down = if r + 1 < rows { needs[r + 1][c] } else { below[c] };
                let across = if c + 1 < cols { needs[r][c + 1] } else { right[r] };
                let next =
                    down.into_iter().chain(across).filter(|&need| need <= self.ceiling()).min();
                if let (Some(next), Some(gain)) = (next, self.gain(r, c)) {
                    needs[r][c] = Some((next - gain).max(1)).filter(|&need| need <= self.ceiling());
                }
            }
        }
        needs
    }

    /// To the smaller need, and right on a tie.
    pub fn route(&self, needs: &Needs) -> Vec<u8> {
        let (rows, cols) = self.shape();
        let at =
            |r: usize, c: usize| needs.get(r).and_then(|row| *row.get(c)?).unwrap_or(i128::MAX);
        let (mut r, mut c, mut moves) = (0, 0, Vec::new());
        while (r, c) != (rows - 1, cols - 1) {
            if at(r, c + 1) <= at(r + 1, c) {
                moves.push(b'R');
                c += 1;
            } else {
                moves.push(b'D');
                r += 1;
            }
        }
        moves
    }

    /// The best health after each cell.
    pub fn healths(&self, start: i64) -> Vec<Option<i128>> {
        let (rows, cols) = self.shape();
        let (mut best, mut table) = (vec![None; cols], Vec::new());
        best[0] = Some(i128::from(start));
        for r in 0..rows {
            for c in 0..cols {
                let left = if c > 0 { best[c - 1] } else { None };
                best[c] = best[c].max(left).and_then(|health| self.enter(health, r, c));
            }
            table.extend(&best);
        }
        table
    }

    /// From the exit back, by the neighbour with more health, and from above on a tie.
    pub fn exit_route(&self, healths: &[Option<i128>]) -> Vec<u8> {
        let (rows, cols) = self.shape();
        let (mut r, mut c, mut moves) = (rows - 1, cols - 1, Vec::new());
        while (r, c) != (0, 0) {
            if c == 0 || r > 0 && healths[(r - 1) * cols + c] >= healths[r * cols + c - 1] {
                moves.push(b'D');
                r -= 1;
            } else {
                moves.push(b'R');
                c -= 1;
            }
        }
        moves.reverse();
        moves
    }

    /// The health after each cell survived.
    pub fn play(&self, start: i128, moves: &[u8]) -> Vec<i128> {
        let (mut r, mut c, mut health, mut healths) = (0, 0, start, Vec::new());
        for step in [b' '].iter().chain(moves) {
            r += usize::from(*step == b'D');
            c += usize::from(*step == b'R');
            let Some(left) = self.enter(health, r, c) else { break };
            health = left;
            healths.push(left);
        }
        healths
    }

    /// The least start health with which he survives `moves`, by bisection on playing them.
    pub fn need_of(&self, moves: &[u8]) -> Option<i128> {
        let survives = |start| self.play(start, moves).len() == moves.len() + 1;
        let (mut dies, mut lives) = (0, self.cap.map_or(1 << 70, i128::from));
        survives(lives).then_some(())?;
        while lives - dies > 1 {
            let middle = (dies + lives) / 2;
            *(if survives(middle) { &mut lives } else { &mut dies }) = middle;
        }
        Some(lives)
    }

    pub fn all_routes(&self) -> Vec<Vec<u8>> {
        let (rows, cols) = self.shape();
        let len = rows + cols - 2;
        let spell =
            |downs: u32| (0..len).map(|i| if downs >> i & 1 == 1 { b'D' } else { b'R' }).collect();
        (0u32..1 << len)
            .filter(|downs| downs.count_ones() as usize == rows - 1)
            .map(spell)
            .collect()
    }

    /// Whether any route at all survives: brute force, with no recurrence.
    pub fn any_route_survives(&self, start: i128) -> bool {
        self.all_routes().iter().any(|moves| self.play(start, moves).len() == moves.len() + 1)
    }
}
