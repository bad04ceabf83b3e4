//! Finds the shortest chains of a web.
//!
//! A chain that removes a candidate is a path from "it is true" to "it is false". The search follows those paths
//! breadth first for 256 candidates at once, one bit each, and only then traces a single one back.

use super::{Bond, Chain, Web, Why};
use crate::logic::deduction::{Deduction, Found};
use crate::logic::{Rating, Rule};
use crate::model::{Lists, bits};

/// Some of the candidates whose paths are being followed.
type Sources = [u64; 4];
const SOURCES: usize = 256;

/// The web's links by node. Only nodes with a strong link can be part of a chain, and the others have none.
struct Links {
    strong: Lists<(usize, Bond)>,
    weak: Lists,
    /// The candidates that are false if the node is true.
    kills: Lists,
}

impl Web<'_> {
    /// Offers the shortest chains. `rate` rates a number of strong links, or ends the search there, and `within_cells` says
    /// whether the candidates of one cell count as weakly linked.
    pub fn search(&self, rule: Rule, within_cells: bool, rate: impl Fn(usize) -> Option<Rating>, found: &mut Found) {
        if self.bonds.len() < 2 {
            return;
        }
        let links = self.links(within_cells);
        let mut flood = Flood::new(self.node_count());
        for first in (0..self.candidates.len()).step_by(SOURCES) {
            flood.start(&links, first);
            for length in (1..).take_while(|_| !self.survey.is_stopped()) {
                let Some(rating) = rate(length).filter(|&rating| found.wants(rating)) else { break };
                let Some(hits) = flood.advance(&links) else { break };
                let words = hits.into_iter().enumerate();
                let mut victims: Vec<usize> =
                    words.flat_map(|(i, word)| bits(word).map(move |bit| first + 64 * i + bit)).collect();
                // A victim with a strong link of its own leaves a single behind.
                victims.sort_by_key(|&victim| {
                    links.strong[victim].iter().all(|&(other, _)| other >= self.candidates.len())
                });
                for victim in victims {
                    if found.wants_for(self.candidates[victim], rating)
                        && let Some(path) = self.trace(&links, victim).filter(|path| path.len() > 1)
                    {
                        found.offer(self.position(), self.deduce(&links, &path, rule, rating));
                    }
                }
            }
        }
    }

    fn links(&self, within_cells: bool) -> Links {
        let (position, nodes, singles) = (self.position(), self.node_count(), self.candidates.len());
        let strong = Lists::gather(nodes, self.bonds.iter().flat_map(|&(a, b, bond)| [(a, (b, bond)), (b, (a, bond))]));
        let first_member = |group: usize| (self.single(self.groups[group][0], self.group_values[group]), group);
        let groups_from = Lists::gather(singles, (0..self.groups.len()).map(first_member));
        let (mut weak, mut kills) = (Lists::with_capacity(nodes, 8 * nodes), Lists::with_capacity(nodes, 8 * nodes));
        let mut seen_by = vec![usize::MAX; position.open.len()];
        let (mut room, mut killed, mut linked) = ([0], Vec::new(), Vec::new());
        for node in 0..nodes {
            if !strong[node].is_empty() {
                let (value, cells) = self.parts(node, &mut room);
                position.seers(value, cells).for_each(|cell| {
                    seen_by[cell] = node;
                    killed.push(self.single(cell, value));
                });
                if nodes > singles {
                    let all_seen = |&&group: &&usize| self.groups[group].iter().all(|&cell| seen_by[cell] == node);
                    linked.extend(
                        killed
                            .iter()
                            .flat_map(|&single| &groups_from[single])
                            .filter(all_seen)
                            .map(|group| singles + group),
                    );
                }
                if let ([cell], true) = (cells, within_cells) {
                    let first = self.first_of_cell[*cell];
                    killed.extend((first..first + position.open[*cell].len()).filter(|&other| other != node));
                }
            }
            weak.push(killed.iter().copied().filter(|&other| !strong[other].is_empty()).chain(linked.drain(..)));
            kills.push(killed.drain(..));
        }
        Links { strong, weak, kills }
    }

    /// The strong links of a shortest chain against `victim`, each as its false end, its true end and its bond.
    fn trace(&self, links: &Links, victim: usize) -> Option<Vec<(usize, usize, Bond)>> {
        let nodes = self.node_count();
        let ends: Vec<bool> = links.kills.iter().map(|kills| kills.contains(&victim)).collect();
        let mut queue: Vec<usize> = (0..nodes).filter(|&node| ends[node]).collect();
        let (mut false_by, mut true_by) = (vec![None; nodes], vec![None; nodes]);
        let mut next = 0;
        let mut end = 'search: loop {
            let off = *queue.get(next)?;
            next += 1;
            for &(on, bond) in &links.strong[off] {
                if true_by[on].is_some() {
                    continue;
                }
                true_by[on] = Some((off, bond));
                if ends[on] {
                    break 'search Some(on);
                }
                for &other in links.weak[on].iter().filter(|&&other| !ends[other]) {
                    if false_by[other].is_none() {
                        false_by[other] = Some(on);
                        queue.push(other);
                    }
                }
            }
        };
        let mut path = Vec::new();
        while let Some(on) = end {
            let (off, bond) = true_by[on]?;
            path.push((off, on, bond));
            end = false_by[off];
        }
        path.reverse();
        Some(path)
    }

    fn deduce(&self, links: &Links, path: &[(usize, usize, Bond)], rule: Rule, rating: Rating) -> Deduction {
        let (start, end) = (path[0].0, path[path.len() - 1].1);
        let common = |a: usize, b: usize| links.kills[a].iter().filter(move |kill| links.kills[b].contains(kill));
        let mut victims: Vec<usize> = common(start, end).copied().collect();
        // If the ends exclude each other too, the chain is a loop, and every weak link in it has a true end.
        let is_loop = links.weak[end].contains(&start);
        if is_loop {
            victims.extend(path.windows(2).flat_map(|pair| common(pair[0].1, pair[1].0)));
        }
        let node = |node: usize| {
            let mut room = [0];
            let (value, cells) = self.parts(node, &mut room);
            (value, cells.to_vec())
        };
        let why = |bond: Bond| match bond {
            Bond::Cell => Why::Cell,
            Bond::Need(need) => Why::Need(self.survey.tuples().need(need)),
            Bond::Set(set) => Why::Set(self.sets[set].to_vec()),
        };
        let chain =
            Chain { links: path.iter().map(|&(off, on, bond)| (node(off), node(on), why(bond))).collect(), is_loop };
        Deduction::removing(rule, rating, victims.into_iter().map(|victim| self.candidates[victim]).collect(), chain)
    }
}

/// For each node, the sources that make it false and true.
struct Flood {
    nodes: Vec<Marks>,
    /// The nodes with `newly_false` sources.
    front: Vec<usize>,
    turned: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct Marks {
    /// Those that it has a weak link with.
    direct: Sources,
    falsified: Sources,
    newly_false: Sources,
    verified: Sources,
    newly_true: Sources,
}

/// Adds `sources` to `all`, and those that are new to `new`. True if that ends `new`'s being empty.
#[inline]
fn spread(sources: Sources, all: &mut Sources, new: &mut Sources) -> bool {
    let was_empty = *new == [0; 4];
    for i in 0..4 {
        new[i] |= sources[i] & !all[i];
        all[i] |= sources[i];
    }
    was_empty & (*new != [0; 4])
}

impl Flood {
    fn new(nodes: usize) -> Self {
        Self { nodes: Vec::with_capacity(nodes), front: Vec::new(), turned: Vec::new() }
    }

    fn start(&mut self, links: &Links, first: usize) {
        self.nodes.clear();
        self.front.clear();
        self.turned.clear();
        for (node, kills) in links.kills.iter().enumerate() {
            let mut direct = Sources::default();
            let sources = kills.iter().map(|kill| kill.wrapping_sub(first)).filter(|&source| source < SOURCES);
            sources.for_each(|source| direct[source / 64] |= 1 << (source % 64));
            self.nodes.push(Marks { direct, falsified: direct, newly_false: direct, ..Marks::default() });
            self.front.extend((direct != [0; 4]).then_some(node));
        }
    }

    /// Follows one more strong link, and returns the sources that it refutes. Nothing if no path goes on.
    fn advance(&mut self, links: &Links) -> Option<Sources> {
        for on in self.turned.drain(..) {
            let sources = std::mem::take(&mut self.nodes[on].newly_true);
            for &off in &links.weak[on] {
                let marks = &mut self.nodes[off];
                if spread(sources, &mut marks.falsified, &mut marks.newly_false) {
                    self.front.push(off);
                }
            }
        }
        for off in self.front.drain(..) {
            let sources = std::mem::take(&mut self.nodes[off].newly_false);
            for &(on, _) in &links.strong[off] {
                let marks = &mut self.nodes[on];
                if spread(sources, &mut marks.verified, &mut marks.newly_true) {
                    self.turned.push(on);
                }
            }
        }
        let refuted =
            |hits: Sources, marks: &Marks| std::array::from_fn(|i| hits[i] | marks.newly_true[i] & marks.direct[i]);
        (!self.turned.is_empty()).then(|| self.turned.iter().map(|&on| &self.nodes[on]).fold([0; 4], refuted))
    }
}
