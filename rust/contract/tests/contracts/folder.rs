use std::fs;
use std::os::unix::fs::symlink;

use outbox_router_contract::{Contracts, Format, NoContract};

#[test]
fn a_folder_is_read_as_kubernetes_mounts_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    for name in ["..data/Order.avsc", "a/Paid.avsc", "b/Paid.avsc", "b/Sent.AVSC"] {
        fs::create_dir_all(path(name).parent().unwrap()).unwrap();
        fs::write(path(name), "\u{feff}\"int\"").unwrap();
    }
    fs::write(path("README.md"), "no schema").unwrap();
    symlink("..data/Order.avsc", path("Order.avsc")).unwrap();
    symlink("..", path("a/up")).unwrap();

    let contracts = Contracts::of_folder(folder.path(), Format::Avro).unwrap();
    assert_eq!(
        contracts.iter().map(|contract| contract.name()).collect::<Vec<_>>(),
        ["Order", "a/Paid", "b/Paid", "b/Sent"]
    );
    assert_eq!(contracts.find("Sent").unwrap().name(), "b/Sent");
    assert_eq!(contracts.find("Paid").err(), Some(NoContract::Ambiguous("Paid".into())));
    assert!(contracts.find("a/../Order").is_err());

    assert_eq!(Contracts::of_folder(folder.path(), Format::Protobuf).err().unwrap().problem, "has no .proto file");
    assert!(Contracts::of_folder(&path("none"), Format::Avro).err().unwrap().problem.starts_with("cannot be read"));
}
