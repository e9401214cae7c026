//! What `elbo score` gives, and how it finds the model's columns.

use std::f64::consts::TAU;

use approx::assert_abs_diff_eq;

use super::{Desk, scores};

/// log N(x; (1, −1), [[5, 2], [2, 8]]), the marginal of the latent fixture.
pub fn log_marginal(a: f64, b: f64) -> f64 {
    let (a, b) = (a - 1.0, b + 1.0);
    -TAU.ln() - 6_f64.ln() - (8.0 * a * a - 4.0 * a * b + 5.0 * b * b) / 72.0
}

#[test]
fn models_in_format_1_keep_their_scores() {
    let desk = Desk::new();
    desk.with("t.csv", "a,b\n2,3\n");
    assert_abs_diff_eq!(
        scores(desk.elbo("score latent-1.json t.csv"))[0][0].unwrap(),
        log_marginal(2.0, 3.0),
        epsilon = 1e-14
    );
    let mixed = 0.25 * (-6.5_f64).exp() / TAU + 0.75 * log_marginal(2.0, 3.0).exp();
    assert_abs_diff_eq!(scores(desk.elbo("score mixture-1.json t.csv"))[0][0].unwrap(), mixed.ln(), epsilon = 1e-14);
}

#[test]
fn the_scores_average_to_the_fit_and_a_missing_value_keeps_its_line() {
    let desk = Desk::new();
    desk.with("bare.csv", desk.read("penguins.csv").split_once('\n').unwrap().1);
    for (file, model) in [("penguins.csv", "--latent 2"), ("penguins.csv", "--clusters 2"), ("bare.csv", "--latent 1")]
    {
        for columns in ["", "--columns 6,3,4", "--columns 8,6,5,4,3"] {
            let summary = desk.elbo(&format!("fit {file} {model} {columns} --json --out m.json")).exits(0).json();
            let lines = scores(desk.elbo(&format!("score m.json {file}")));
            assert_eq!((lines.len(), &lines[3], &lines[271]), (344, &vec![None], &vec![None]));
            let mean = lines.iter().filter_map(|line| line[0]).sum::<f64>() / 342.0;
            assert_abs_diff_eq!(mean, summary["mean_log_evidence"].as_f64().unwrap(), epsilon = 1e-10);
        }
    }
}

#[test]
fn columns_are_found_by_name_or_else_by_position() {
    let desk = Desk::new();
    desk.with("own.json", r#"{"format": 1, "mean": [1, -1], "weights": [1, 2], "noise_var": 4}"#);
    desk.with("twins.json", desk.read("latent-1.json").replace("\"b\"", "\"a\""));
    desk.with("accent.json", desk.read("latent-1.json").replace("\"b\"", "\"é\""));
    for (arguments, table, note) in [
        ("accent.json", "a,e\u{301}\n2,3\n", ""),
        ("latent-1.json", "junk,B,a\ninf,3,2\n", ""),
        ("latent-1.json", "2,3\n", "matched by position: column_1 as a, column_2 as b"),
        ("latent-1.json", "3,9,2\n", "column_3 as a, column_1 as b"),
        ("latent-1.json --columns y,x", "x,y\n3,2\n", ""),
        ("twins.json", "a,a\n2,3\n", ""),
        ("own.json", ",x,kind,y\n0,2,cat,3\n", "the model names no columns, so matched by position: x, y"),
    ] {
        let run = desk.with("t.csv", table).elbo(&format!("score {arguments} t.csv"));
        assert!(run.stderr.contains(note), "{run:?}");
        assert_abs_diff_eq!(scores(run)[0][0].unwrap(), log_marginal(2.0, 3.0), epsilon = 1e-14);
    }
    assert_eq!(scores(desk.with("t.csv", "x,y\n2,NA\n").elbo("score own.json t.csv")), [[None]]);
    for (arguments, table, words) in [
        ("latent-1.json", "a,c\n2,3\n", "there is no column `b`"),
        ("latent-1.json", "a,b,a\n2,3,4\n", "2 columns called `a`, but the model has 1"),
        ("latent-1.json --columns a", "a,b\n2,3\n", "--columns gives 1 column, but the model has 2"),
        ("own.json", "2,3,4\n", "3 columns of numbers, but the model has 2"),
        ("own.json", "x,y\n2,oops\n", "line 2, column 2 (`y`): `oops`"),
        ("own.json", "x,y\n1,1\nNA,1\n1e200,1\n", "line 4: "),
    ] {
        desk.with("t.csv", table).elbo(&format!("score {arguments} t.csv")).refuses_with(words);
    }
    desk.elbo("score - -").refuses_with("only one input");
}
