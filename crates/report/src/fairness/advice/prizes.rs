//! The prize lists that are proposed, and what they would do.

use serde_json::{Value as Json, json};
use wallchart_core::{
    fairness::{Advice, Comparison, PrizeProposal},
    prizes::{PrizeList, Ties},
};

use crate::{
    Block,
    fairness::{counts::how_often, data::number},
};

fn list(comparison: &Comparison) -> Option<&PrizeList> {
    comparison.study().settings().prizes.as_ref()
}

fn section_name(advice: &Advice, at: usize) -> Option<String> {
    let limits = &advice.recommended().limits;
    let lower = at.checked_sub(1).and_then(|at| limits.get(at));
    (!limits.is_empty()).then(|| lower.map_or("Open".to_owned(), |limit| format!("Under {limit}")))
}

pub(super) fn blocks(advice: &Advice) -> Vec<Block> {
    let mut blocks = Vec::new();
    for (at, proposal) in advice.prizes.iter().enumerate() {
        let Some(list) = list(&proposal.proposed) else { continue };
        let section = section_name(advice, at).map_or(String::new(), |it| format!(" in the {it}"));
        blocks.push(Block::Heading(format!("Prizes{section}: {}", list.write(list.fund()))));
        blocks.push(Block::List(list.to_string().lines().map(str::to_owned).collect()));
        blocks.extend(
            [chances(proposal, list), ties(proposal, list)].into_iter().flatten().map(Block::Text),
        );
    }
    blocks
}

fn chances(proposal: &PrizeProposal, list: &PrizeList) -> Option<String> {
    let often = |list| PrizeProposal::outsiders_chance(list).map(|it| how_often(it, "year"));
    let mut text = format!(
        "A player in the half of the entry with the poorer chances would win a prize {}.",
        often(&proposal.proposed)?
    );
    if list.classes().len() > 1 {
        text += &format!(" With place prizes only, it would be {}.", often(&proposal.places_only)?);
    }
    if list.classes().iter().any(|class| class.by_performance) {
        text += " A performance prize goes to whoever scores most above what their rating predicts, \
             so the lowest rated in a band has as good a chance as the highest.";
    }
    Some(text)
}

fn ties(proposal: &PrizeProposal, list: &PrizeList) -> Option<String> {
    let often = |list| PrizeProposal::inversions(list).map(|it| how_often(it, "year"));
    let proposed = format!(
        "A prize-winner would get more money than somebody with a higher score {}.",
        often(&proposal.proposed)?
    );
    let rule = match list.ties() {
        Ties::Shared => return Some(format!("Tied players share their prizes. {proposed}")),
        Ties::Hort => "Tied players keep half of their own prize by tie-break, and share the rest.",
        Ties::ByTiebreak => "Tie-breaks decide who gets each prize.",
    };
    let shared = often(&proposal.shared)?;
    Some(format!("{rule} {proposed} If tied players shared equally, that would happen {shared}."))
}

pub(super) fn json(advice: &Advice) -> Json {
    let section = |(at, proposal): (usize, &PrizeProposal)| {
        json!({
            "section": section_name(advice, at),
            "list": list(&proposal.proposed).map(ToString::to_string),
            "outsiders_chance": number(PrizeProposal::outsiders_chance(&proposal.proposed)),
            "lower_score_earns_more": number(PrizeProposal::inversions(&proposal.proposed)),
        })
    };
    advice.prizes.iter().enumerate().map(section).collect()
}
