//! The note that a build leaves, by which the next sees that there is nothing to do.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::disk;
use crate::folder::{Basis, Folder, fingerprint};

#[derive(Serialize, Deserialize)]
struct Receipt {
    basis: Basis,
    fingerprint: String,
}

/// Where a file that only serves to speed up the next build of `module` is kept.
pub fn beside(module: &Path, extension: &str) -> PathBuf {
    let name = module.file_stem().unwrap_or_default().display();
    module.with_file_name(format!(".{name}.{extension}"))
}

/// Only for a build that had nothing to report.
pub fn leave(module: &Path, fingerprint: String, basis: Basis) {
    if let Ok(receipt) = serde_json::to_vec(&Receipt { basis, fingerprint }) {
        disk::keep(&beside(module, "receipt"), &receipt);
    }
}

/// Whether `module` is just what building `folder` would give.
pub fn is_current(module: &Path, folder: &Folder) -> bool {
    let receipt = disk::kept(&beside(module, "receipt"));
    let receipt = receipt.and_then(|bytes| serde_json::from_slice::<Receipt>(&bytes).ok());
    receipt.is_some_and(|receipt| {
        receipt.basis.holds_in(folder)
            && disk::kept(module).is_some_and(|bytes| fingerprint(&bytes) == receipt.fingerprint)
    })
}
