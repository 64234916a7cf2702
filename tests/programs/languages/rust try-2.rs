use itertools::Itertools;
use rand::seq::SliceRandom;

fn main() {
    let mut lines = std::io::stdin().lines().map(Result::unwrap);
    let count: usize = lines.next().unwrap().parse().unwrap();
    let values: std::collections::HashMap<u8, u32> = lines.by_ref().take(count).map(|l| (l.as_bytes()[0], l[2..].parse().unwrap())).collect();
    let (w, h) = lines.next().unwrap().split(' ').map(|n| n.parse::<usize>().unwrap()).collect_tuple().unwrap();
    let rows = lines.map(String::into_bytes).collect_vec();
    let cell = |y: usize, x: usize| [rows[y][x], rows[h + y][x], rows[2 * h + y][x]];
    let across = (0..h).map(|y| (0..w).map(|x| cell(y, x)).collect_vec()).collect_vec();
    let down = (0..w).map(|x| (0..h).map(|y| cell(y, x)).collect_vec());
    let bonus = across.concat().iter().filter(|c| c[1] != c[2]).count() == 7;
    let mut words = Vec::new();
    for line in down.chain(across) {
        let text = String::from_iter(line.iter().map(|c| c[2] as char));
        for run in regex::Regex::new("[^.]{2,}").unwrap().find_iter(&text) {
            let times = |c: &[u8; 3], two: u8| if c[1] != b'.' { 1 } else if c[0] == two { 2 } else if c[0] == two - 32 { 3 } else { 1 };
            let cells = &line[run.range()];
            let score = cells.iter().map(|c| values[&c[2]] * times(c, b'l')).sum::<u32>() * cells.iter().map(|c| times(c, b'w')).product::<u32>();
            words.extend(cells.iter().any(|c| c[1] == b'.').then(|| (run.as_str().to_owned(), score)));
        }
    }
    words.shuffle(&mut rand::thread_rng());
    words.iter().sorted().for_each(|(word, score)| println!("{word} {score}"));
    println!("{}Total {}", if bonus { "Bonus 50\n" } else { "" }, words.iter().map(|w| w.1).sum::<u32>() + 50 * bonus as u32);
}
