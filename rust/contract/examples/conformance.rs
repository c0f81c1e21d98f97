//! The program that Protobuf's conformance runner tests: `make conformance`. It answers the cases with
//! JSON in and binary out, for the messages of the folder that `CONFORMANCE_PROTOS` names, and skips the rest.

use std::error::Error;
use std::io::{Read, Write};

use outbox_router_contract::{Contracts, Encoded, Encoder, Format, UnknownFields};
use outbox_router_json::text::decode_utf8;
use prost::Message;

const BINARY_OUTPUT: i32 = 1;
const IGNORES_UNKNOWN_FIELDS: i32 = 3;

#[derive(Message)]
struct Request {
    #[prost(bytes = "vec", optional, tag = "2")]
    json: Option<Vec<u8>>,
    #[prost(int32, tag = "3")]
    output: i32,
    #[prost(string, tag = "4")]
    message: String,
    #[prost(int32, tag = "5")]
    category: i32,
}

#[derive(Message)]
struct Response {
    #[prost(string, optional, tag = "1")]
    parse_error: Option<String>,
    #[prost(bytes = "vec", optional, tag = "3")]
    binary: Option<Vec<u8>>,
    #[prost(string, optional, tag = "5")]
    skipped: Option<String>,
}

fn answer(contracts: &Contracts, request: &Request) -> Response {
    let skipped = Response { skipped: Some("not JSON in and binary out".into()), ..Response::default() };
    let (Some(json), Ok(contract)) = (&request.json, contracts.find(&request.message)) else { return skipped };
    let unknown =
        if request.category == IGNORES_UNKNOWN_FIELDS { UnknownFields::Ignore } else { UnknownFields::Refuse };
    let refused = |problem| Response { parse_error: Some(problem), ..Response::default() };
    let Some(json) = decode_utf8(json) else { return refused("is not UTF-8".into()) };
    match Encoder::new(unknown).encode(contract, &json) {
        Ok(Encoded::Bytes(bytes)) if request.output == BINARY_OUTPUT => {
            Response { binary: Some(bytes.into()), ..Response::default() }
        }
        Ok(_) => skipped,
        // Also where JSON is asked for, as it is by all cases that must be refused.
        Err(refusal) => refused(refusal.to_string()),
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let contracts = Contracts::of_folder(std::env::var("CONFORMANCE_PROTOS")?.as_ref(), Format::Protobuf)?;
    let (mut input, mut output, mut length) = (std::io::stdin().lock(), std::io::stdout().lock(), [0; 4]);
    while input.read_exact(&mut length).is_ok() {
        let mut request = vec![0; u32::from_le_bytes(length) as usize];
        input.read_exact(&mut request)?;
        let response = answer(&contracts, &Request::decode(&*request)?).encode_to_vec();
        output.write_all(&(response.len() as u32).to_le_bytes())?;
        output.write_all(&response)?;
        output.flush()?;
    }
    Ok(())
}
