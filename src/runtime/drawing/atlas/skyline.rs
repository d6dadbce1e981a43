//! Packs rectangles by keeping the height of each column, as in Jylänki's "A Thousand Ways to Pack
//! the Bin".

#[derive(Clone, Debug)]
pub struct Skyline {
    heights: Vec<u32>,
    max_height: u32,
}

impl Skyline {
    pub fn new([width, max_height]: [u32; 2]) -> Self {
        Self { heights: vec![0; width as usize], max_height }
    }

    /// The top left corner of the highest free place, which is then taken.
    pub fn place(&mut self, [width, height]: [u32; 2]) -> Option<[u32; 2]> {
        let tops = self.heights.windows(width as usize).map(|under| under.iter().max().copied());
        let (top, left) = tops.flatten().zip(0..).min()?;
        (top + height <= self.max_height).then(|| {
            self.heights[left as usize..][..width as usize].fill(top + height);
            [left, top]
        })
    }

    /// The columns and rows that are in use.
    pub fn used(&self) -> [u32; 2] {
        let width = self.heights.iter().rposition(|height| *height > 0).map_or(0, |last| last + 1);
        [width as u32, self.heights.iter().copied().max().unwrap_or(0)]
    }

    pub fn cut_to(&mut self, [width, height]: [u32; 2]) {
        self.heights.truncate(width as usize);
        self.max_height = height;
    }
}
